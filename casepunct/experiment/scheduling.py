"""Carries out independent jobs side by side: in local processes, or on a Dask cluster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs

from casepunct.errors import CasepunctError, require_extra
from casepunct.experiment.context import Context
from casepunct.experiment.inputs import warm_cache
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.run_folder import Run
from casepunct.experiment.runner import execute, prepare
from casepunct.resources.progress import progress

_CONNECT_SECONDS = 10


def run_all(recipes: Sequence[Recipe], context: Context) -> Iterator[Run]:
    """Each recipe's run, in order. Every input is read and checked before any training starts."""
    with _cluster(context.scheduler) as client:
        jobs = [prepare(recipe, context) for recipe in recipes]
        if not client and (len(jobs) == 1 or effective_n_jobs(context.jobs) == 1):
            yield from (execute(job, context) for job in jobs)
            return
        alone = replace(context, jobs=1, verbose=False)
        if client:
            futures = [client.submit(execute, job, alone, pure=False) for job in jobs]
            runs = (future.result() for future in futures)
        else:
            warm_cache([(job.recipe, job.corpus) for job in jobs], context)
            parallel = Parallel(context.jobs, return_as="generator", batch_size=1)
            runs = parallel(delayed(execute)(job, alone) for job in jobs)
        yield from progress(runs, "runs", len(jobs), "run", context.verbose)


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    if not address:
        yield None
        return
    require_extra("distributed", "dask")
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CasepunctError(
            f"{address}: no Dask scheduler answers ({error}); start one with `dask scheduler`"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, _CONNECT_SECONDS)
        except TimeoutError:
            raise CasepunctError(
                f"{address}: the cluster has no workers; start some with `dask worker {address}`"
            ) from None
        yield client
