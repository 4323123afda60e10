"""Routes for the work that is done in the background."""

from fastapi import APIRouter, Response

from api.http.authentication import Archivist, Caller
from api.http.parameters import JobKinds, Open, Paged, answer
from api.http.problems import may_answer
from projections.views.jobs import JobList, JobState, cancel_job, list_jobs, retry_jobs

router = APIRouter(prefix="/api/v1", tags=["service"], responses=may_answer(403, 404))


@router.get("/jobs", response_model=JobList)
def jobs(custode: Open, kinds: JobKinds, caller: Caller, page: Paged, state: JobState | None = None) -> Response:
    """The jobs that run, wait or have failed. One that is done is no longer listed."""
    return answer(list_jobs(custode.archive, kinds, caller, page, state))


@router.post("/jobs/retries", status_code=204)
def retry_failed_jobs(custode: Open, caller: Archivist) -> None:
    """Let every failed job wait again."""
    retry_jobs(custode.archive, caller)


@router.post("/jobs/{id}/retries", status_code=204)
def retry_job(custode: Open, caller: Archivist, id: str) -> None:
    """Let this failed job wait again."""
    retry_jobs(custode.archive, caller, id)


@router.delete("/jobs/{id}", status_code=204, responses=may_answer(409))
def cancel(custode: Open, kinds: JobKinds, caller: Archivist, id: str) -> None:
    """Only a job that says `can_be_cancelled`."""
    cancel_job(custode.archive, kinds, caller, id)
