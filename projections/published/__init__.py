"""What a published site holds, and what of that has since been closed.

A publication notes each folder's path, the addresses that hold only ids, and the vault's salted hashes of what was
shown, in plain tables that backups hold. These are judged again through the gate: only those that the events since
can have touched, but all after a restore.
"""
