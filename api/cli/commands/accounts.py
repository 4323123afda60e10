"""Commands for accounts, tokens and links."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.console import complain, json_wanted, print_json, say
from api.cli.options import Json, opened, typed_name, viewer
from archive.time_zone import local_day

if TYPE_CHECKING:
    from archive.accounts.credentials import Issued
    from archive.accounts.roles import Account

RoleName = Literal["researcher", "member", "archivist", "admin"]

account = typer.Typer(name="account", help="Accounts, invitations and password resets.", no_args_is_help=True)
token = typer.Typer(name="token", help="Tokens for programs, and seat links for players.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(metavar="ACCOUNT", help="A username or an id.")]
Role = Annotated[RoleName | None, typer.Option(case_sensitive=False, help="What its holder may read and do.")]
Label = Annotated[str | None, typer.Option(help="To know it again in `custode token list`.")]
Url = Annotated[str | None, typer.Option(help="Where the link's holder reaches the server, if not CUSTODE_BASE_URL.")]
LOCAL = "http://127.0.0.1:8000"


@account.command("list")
def list_accounts(json: Json = False) -> None:
    """List the accounts."""
    from archive.accounts import roles

    with opened() as custode:
        for each in roles.list_accounts(custode.archive, viewer()):
            _say_account(each, json=json)


@account.command()
def invite(
    role: Annotated[RoleName, typer.Option(case_sensitive=False, help="What the account may read and do.")],
    label: Label = None,
    url: Url = None,
    json: Json = False,
) -> None:
    """Print a one-time link that creates an account."""
    from archive.accounts.tokens_and_links import Keys

    with opened() as custode:
        say_link(Keys(custode.archive, viewer()).invitation(role, label and typed_name(label)), url, "link", json=json)


@account.command()
def reset(who: Who, url: Url = None, json: Json = False) -> None:
    """Print a one-time link that sets a new password."""
    from archive.accounts.tokens_and_links import Keys

    with opened() as custode:
        say_link(Keys(custode.archive, viewer()).reset(who), url, "link", json=json)


@account.command()
def change(
    who: Who,
    role: Role = None,
    disable: Annotated[
        bool | None, typer.Option("--disable/--enable", help="Disabling ends its sessions, tokens and links.")
    ] = None,
    json: Json = False,
) -> None:
    """Change an account's role, or disable or enable it."""
    from archive.accounts.roles import change_account

    with opened() as custode:
        _say_account(change_account(custode.archive, viewer(), who, role=role, disabled=disable), json=json)


@token.command()
def create(
    role: Role = None,
    account: Annotated[str | None, typer.Option(help="Act as this account, instead of in a role.")] = None,
    label: Label = None,
    json: Json = False,
) -> None:
    """Print a new token. It is shown only this once."""
    from archive.accounts.tokens_and_links import Keys

    if (role is None) == (account is None):
        raise typer.BadParameter("give either --role or --account.")
    with opened() as custode:
        keys, label = Keys(custode.archive, viewer()), label and typed_name(label)
        issued = keys.token_for_role(role, label) if role else keys.token(label, account)
    return print_json(issued) if json_wanted(json) else say(issued.token)


@token.command()
def seat(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="Their name in that game.")],
    url: Url = None,
    json: Json = False,
) -> None:
    """Print a link by which one player sees their own secret card and makes their own moves."""
    from archive.accounts.tokens_and_links import Keys

    with opened() as custode:
        say_link(Keys(custode.archive, viewer()).seat(game, player), url, "seat", json=json)


@token.command("list")
def list_tokens(json: Json = False) -> None:
    """List the tokens, sessions and links that still hold."""
    from archive.accounts import roles
    from archive.accounts.tokens_and_links import Keys

    with opened() as custode:
        holders = {each.id: f"{each.username} ({each.role})" for each in roles.list_accounts(custode.archive, viewer())}
        for each in Keys(custode.archive, viewer()).all():
            if json_wanted(json):
                print_json(each)
                continue
            player = f"person {each.person}" if each.person else f"player {(each.seat or 0) + 1} of game {each.game}"
            holder = holders.get(each.account or "") or each.role or player
            say(f"{each.id}  {local_day(each.issued_at)}  {each.purpose:<10}  {holder}  {each.label or ''}".rstrip())


@token.command()
def revoke(identifier: Annotated[str, typer.Argument(metavar="ID")], json: Json = False) -> None:
    """Revoke a token, a session or a link, by the id in the list."""
    from archive.accounts.tokens_and_links import Keys

    with opened() as custode:
        Keys(custode.archive, viewer()).revoke(identifier)
    if not json_wanted(json):
        say("Revoked.")


def _say_account(each: Account, *, json: bool) -> None:
    if json_wanted(json):
        return print_json(each)
    return say(f"{each.id}  {each.username} ({each.role}{', disabled' * each.disabled})")


def say_link(issued: Issued, url: str | None, page: str, *, json: bool) -> None:
    from api.settings import Settings

    link = f"{(url or Settings().base_url or LOCAL).rstrip('/')}/{page}/{issued.token}"
    if json_wanted(json):
        return print_json(issued.model_dump() | {"link": link})
    say(link)
    until = issued.expires_at or "it is revoked"
    return complain(f"Whoever has this link can use it, until {until}. Give it to that one person.")
