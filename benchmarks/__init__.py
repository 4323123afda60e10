"""Custode's speed, each figure beside its yardstick from the same run.

The method of each part:

- `moves`: 60 OCAnto games, a move at a time from its JSON to its commit, turn about with a bare insert of 400 bytes;
  then the same over HTTP with a token.
- `commits`: those games' commits, stored again without the rules, by one writer and by eight threads.
- `search`: a member's top 20 with a count, over HTTP, in the large archive; Datasette has the same visible text;
  medians over 5 common, 20 middling and 20 rare words.
- `growth`: 16 lists and pages, a move and starting the server, in both archives; medians of 60, or of 5 for
  starting; `--help` is the median of 9.
- `hall`: 50 tables for 30 s in the large archive, with two workers; each table's four screens fetch their regions
  at every move; times run from when a move was due. Then the tables play, with one worker and no screens, while the
  small archive is rebuilt or exported, or 20,000 entries are imported. During the export they undo nothing.
- `rebuild`: `custode rebuild` on the large archive, beside the `eventsourcing` library's tracking recorder on 10,000
  events.
- `site`: the real command into a folder, for 1,000 and 10,000 public entries with no pictures; then again.
- `concordance`: a member's first 20 lines beside the top 20 hits, over HTTP, in 200 interviews of 500 cues, each of
  6 to 24 words; the target for a middling word is ≤ 2×.
- `bulk`: the real commands; an imported entry has 3 words in its title, 40 in its text and four more fields, and is
  timed until it can be searched.
- `worlds`: with nothing cached, opening a new world's 2nd game, turn about with an old one's 200th and later;
  medians of 21.
- `tampering`: 1,000 times, one event, text or media file of a small archive is spoilt or removed, verified, and put
  back.
- `uploads`: 2 GB in one request over loopback, to one worker.
- `bags`: a members' zip of 1,000 games and a 2 GB WAV file, then `custode verify --seal` on it; at most 300 MB.
- `copies`: synthetic speech in a 48 kHz stereo WAV file, from when it is stored until the server's own worker has
  made its copy; the baseline has the same codec and settings, and is the mean of a run before and one after. Then 50
  tables play, with no screens, during a further copy.
- `library`: in process, in an archive of 5,000 events; the ways take turns at each step; medians over 8 games' moves
  and 60 searches.
- `--beside`: each checkout makes and serves an archive of 5,000 events; they take turns at 60 searches of each kind
  and 8 games' moves over HTTP, and at 7 rebuilds; medians. A checkout differs from itself by up to 5%. Both run in
  this environment; `.venv/release` is release 0.1.0.

`bulk`, `rebuild`, `moves`, `commits`, `search`, `concordance`, `growth` and `hall` run on both databases. The others
run on PostgreSQL only if they are named.
"""
