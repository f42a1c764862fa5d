"""The emulator's HTTP API: instruments that stand in for a lab."""

from typing import Annotated

from fastapi import Depends, Query, Request

from paretolab.settings import Settings
from paretolab.spec import Spec
from paretolab.web.app import Service
from paretolab.web.guard import Robot, Viewer
from paretolab.web.routing import json_router
from paretolab_emulator.catalogue import Catalogue
from paretolab_emulator.measuring import measure
from paretolab_emulator.wire import Card, Conditions, InstrumentList, KnownFront, Measurements, Orders, Shape

router = json_router("instruments")


async def _catalogue(request: Request) -> Catalogue:
    catalogue: Catalogue = request.app.state.instruments
    return catalogue


Instruments = Annotated[Catalogue, Depends(_catalogue)]
ShapeQuery = Annotated[Shape, Query()]


@router.get("/instruments")
def list_instruments(_: Viewer, instruments: Instruments) -> InstrumentList:
    """Every instrument, the lab's own included."""
    return InstrumentList(instruments=instruments.summaries())


@router.get("/instruments/{name}")
def describe_instrument(_: Viewer, name: str, shape: ShapeQuery, instruments: Instruments) -> Card:
    """Where the instrument comes from, and its errors."""
    return instruments.find(name, shape).card


@router.get("/instruments/{name}/campaign", response_model_exclude_unset=True, response_model_exclude_none=True)
def instrument_campaign(_: Viewer, name: str, shape: ShapeQuery, instruments: Instruments) -> Spec:
    """A body for `POST /campaigns`."""
    return instruments.find(name, shape).spec


@router.get("/instruments/{name}/front", response_model_exclude_none=True)
def instrument_front(_: Viewer, name: str, shape: ShapeQuery, instruments: Instruments) -> KnownFront:
    """The true or best known front, and its hypervolume at the campaign's reference point."""
    return instruments.find(name, shape).front()


@router.post("/instruments/{name}/measure", response_model_exclude_none=True)
def measure_experiments(
    _: Robot, name: str, conditions: Annotated[Conditions, Query()], orders: Orders, instruments: Instruments
) -> Measurements:
    """Run the experiments at once. The reply is a body for `POST /campaigns/{id}/results`."""
    return Measurements(results=measure(instruments.find(name, conditions), orders.experiments, conditions))


def service(settings: Settings) -> Service:
    return Service("emulator", [router], state={"instruments": Catalogue(settings.data_dir)})
