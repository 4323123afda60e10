"""Commands for the work that is done in the background."""

import signal
import sys
from typing import Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say
from api.cli.options import Json, Limit, Offset, opened, viewer

app = typer.Typer(name="jobs", help="Slow work, such as making the copies for browsers.", no_args_is_help=True)


@app.command()
def run(json: Json = False) -> None:
    """Do all that waits, and then stop. No server is needed."""
    from rich.console import Console

    from api.job_kinds import job_kinds
    from archive.jobs.worker import Worker
    from projections.engine.paging import Page
    from projections.views.jobs import count_jobs, list_jobs

    with opened() as custode, Console(stderr=True).status("Looking for what waits") as status:

        def show() -> None:
            running = list_jobs(custode.archive, job_kinds(custode), viewer(), Page(3), "running")
            shares = "".join(f" {each.progress:.0%}" for each in running.items)
            status.update(f"{running.waiting:,} waiting, {running.running} running{shares}")

        outcomes = Worker(custode.archive, job_kinds(custode)).do_all(show if sys.stderr.isatty() else lambda: None)
        earlier = count_jobs(custode.archive, job_kinds(custode), viewer()).failed - outcomes["failed"]
    if earlier > 0:
        complain(f"Jobs that had failed before: {earlier:,}. See `custode jobs list` and `custode jobs retry`.")
    if json_wanted(json):
        print_json({"done": outcomes["done"], "failed": outcomes["failed"]})
    else:
        say(f"Done: {outcomes['done']:,}. Failed: {outcomes['failed']:,}.")
    raise typer.Exit(1 if outcomes["failed"] else 0)


@app.command()
def work() -> None:
    """Do jobs as they come, until stopped: a further worker beside the server's own."""
    from logging.config import dictConfig

    from api.http.request_log import logger, logging_config
    from api.job_kinds import job_kinds
    from api.settings import Settings
    from archive.jobs.worker import Worker

    dictConfig(logging_config(Settings().log_format))
    with opened(logger.warning) as custode:
        worker = Worker(custode.archive, job_kinds(custode))
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit(0))
        logger.info("Waiting for jobs (Ctrl+C stops it).")
        worker.work_on()


@app.command("list")
def list_(limit: Limit = 50, offset: Offset = 0, json: Json = False) -> None:
    """List the jobs that run, wait or have failed."""
    from api.job_kinds import job_kinds
    from projections.engine.paging import Page
    from projections.views.jobs import list_jobs

    with opened() as custode:
        jobs = list_jobs(custode.archive, job_kinds(custode), viewer(), Page(limit, offset))
    if json_wanted(json):
        return print_json(jobs)
    for job in jobs.items:
        state = f"{job.progress:.0%}" if job.state == "running" else job.state
        say(f"{job.id}  {state:<7}  {job.kind} of {job.recording or 'the archive'}  {job.cause or ''}".rstrip())
    return say(f"Running: {jobs.running}. Waiting: {jobs.waiting:,}. Failed: {jobs.failed:,}. Workers: {jobs.workers}.")


@app.command()
def retry(
    job: Annotated[str | None, typer.Argument(metavar="[JOB]", help="By default, all that have failed.")] = None,
    json: Json = False,
) -> None:
    """Let failed jobs wait again."""
    from projections.views.jobs import retry_jobs

    with opened() as custode:
        retried = retry_jobs(custode.archive, viewer(), job)
    if json_wanted(json):
        return print_json({"retried": retried})
    return say(f"Waiting again: {retried:,}.")


@app.command()
def cancel(job: Annotated[str, typer.Argument(metavar="JOB")], json: Json = False) -> None:
    """Stop a job that the archive can do without, such as a draft."""
    from api.job_kinds import job_kinds
    from projections.views.jobs import cancel_job

    with opened() as custode:
        cancel_job(custode.archive, job_kinds(custode), viewer(), job)
    return print_json({"cancelled": job}) if json_wanted(json) else say("Cancelled.")
