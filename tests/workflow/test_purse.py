"""The limits of a build's calls, with many threads at once."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from coursemake.core.model import Message, ProviderError, Reply, Request, Traits, Usage
from coursemake.workflow.purse import Purse
from coursemake.workflow.settings import Drafting

REQUEST = Request(messages=(Message(role="user", text="Hi"),), reply_tokens=100, address="a")


class Slow:
    def __init__(self, name="openai/x", price=0.0, cost=None, error=None):
        self.name, self.traits = name, Traits(output_price=price)
        self.cost, self.error = cost, error
        self.calls = self.now = self.peak = 0
        self.lock = threading.Lock()

    def __call__(self, request, seconds):
        with self.lock:
            self.calls, self.now = self.calls + 1, self.now + 1
            self.peak = max(self.peak, self.now)
        time.sleep(0.01)
        with self.lock:
            self.now -= 1
        if self.error:
            raise self.error
        return Reply(usage=Usage(cost=self.cost))


def crowd(model, **limits):
    purse = Purse(Drafting(**limits))

    def ask(_):
        with suppress(ProviderError):
            purse.paying(model)(REQUEST, 60)

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(ask, range(32)))
    return purse


@pytest.mark.parametrize(("cost", "calls"), [(1, 3), (None, 3), (0.25, 11), (0, 32)])
def test_each_call_reserves_its_worst_case_and_settles_for_its_cost(cost, calls):
    model = Slow(price=0.01, cost=cost)
    purse = crowd(model, cap=3.5, at_once=16)
    assert model.calls == calls and model.peak <= 3
    assert ("drafting.cap" in purse.failure) == (calls < 32)


def test_a_count_bounds_a_model_whose_price_is_not_known():
    model = Slow()
    purse = crowd(model, calls=7, at_once=3)
    assert model.calls == 7 == purse.bill.unpriced and model.peak <= 3
    assert "drafting.calls" in purse.failure


def test_a_cap_of_nothing_lets_only_the_local_model_work_and_one_call_at_a_time():
    hosted, local = Slow(), Slow("local")
    assert crowd(hosted, cap=0).failure and not crowd(local, cap=0).failure
    assert (hosted.calls, local.calls, local.peak) == (0, 32, 1)


@pytest.mark.parametrize(
    ("kind", "calls"), [({}, 1), ({"passing": True}, 15), ({"particular": True}, 15)]
)
def test_a_provider_that_fails_is_given_up(kind, calls):
    model = Slow(error=ProviderError("down", **kind))
    assert crowd(model, at_once=1).failure == "down"
    assert model.calls == calls


def test_the_wait_for_a_turn_is_not_on_a_runs_clock():
    purse, holding = Purse(Drafting(at_once=1)), threading.Event()
    hold = purse.paying(Slow(), lambda: (holding.set(), time.sleep(0.6)))
    threading.Thread(target=hold, args=(REQUEST, 60)).start()
    holding.wait()
    model = purse.paying(Slow())
    began, wall = model.clock.now(), time.monotonic()
    model(REQUEST, 60)
    assert (time.monotonic() - wall) - (model.clock.now() - began) > 0.2
