"""The server's resident memory on loopback: under corrections, and under random requests."""

import argparse
import random
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
import requests

from benchmarks.common import get_real_well_paths, start_table, use_temporary_home
from components.framework.actions import create_action
from components.pages.wells.state import WellsState
from data.datasets.teaching import generate_teaching_field
from data.writers.csv import iterate_field_csv
from tests.helpers.client import CALLBACK_PATH, build_request_body
from tests.helpers.server import OWNER_KEY, ServerProcess

ROW_COUNT = 1_000_000
CORRECTION_COUNT = 50
REQUEST_COUNT = 10_000
REPORT_INTERVAL = 1000


def generate_url(rng: random.Random) -> str:
    field_key = rng.choice(["teaching", "teaching", "johan-sverdrup", "troll-area"])
    path = rng.choice(["/"] * 9 + ["/wells", *(f"/learn/{number}" for number in range(1, 10))])
    query = {
        "field": field_key,
        "seed": rng.randrange(1000) if field_key == "teaching" else 0,
        "y": rng.choice(["RHOB", "RHOB", "NPHI", "DTC"]),
        "cutoffs": f"x{rng.uniform(20, 130):.1f}_o_o",
        "scored": rng.randrange(2),
        "depth": rng.randint(1, 21),
        "leaf": rng.randint(1, 10),
        "side": rng.choice(["you", "cart"]),
        "box": "".join(rng.choices("yn", k=rng.randrange(8))),
        "draw": rng.randrange(50),
    }
    return f"{path}?" + "&".join(f"{name}={value}" for name, value in query.items())


class MeasuredServer:
    """The owner's connection to a server process."""

    def __init__(self, server: ServerProcess, session: requests.Session) -> None:
        self.server, self.session = server, session

    def request_page(self, url: str, *actions: object) -> str:
        body = build_request_body(url, actions)
        response = self.session.post(self.server.url + CALLBACK_PATH, json=body, timeout=300)
        assert response.ok and "Something went wrong" not in response.text
        return response.text

    def request_imported_page(self, url: str, *actions: object) -> None:
        text = self.request_page(url, *actions)
        while "Reading the files" in text:  # each request waits for the import
            text = self.request_page(url)

    def measure_megabytes(self) -> int:
        return round(psutil.Process(self.server.process.pid).memory_info().rss / 1e6)


@contextmanager
def start_server() -> Iterator[MeasuredServer]:
    with (
        use_temporary_home() as home_directory,
        ServerProcess(home_directory) as server,
        requests.Session() as session,
    ):
        session.trust_env = False  # no proxy
        session.get(server.url, params={"key": OWNER_KEY}, timeout=60)
        yield MeasuredServer(server, session)


def report_corrections() -> None:
    """Change a colour of a large upload repeatedly, and then delete the upload."""
    field = generate_teaching_field(sample_count=ROW_COUNT // 4)
    copy_bytes = sum(well.table.memory_usage().sum() for well in field.wells)
    print(f"One copy of {ROW_COUNT:,} rows is {copy_bytes / 1e6:.0f} MB.")
    print_row = start_table(["After", "Resident MB"])
    with start_server() as client:
        client.request_page("/wells?field=teaching")
        print_row("Start", client.measure_megabytes())
        response = client.session.post(
            f"{client.server.url}/upload/wells?name=wells.csv",
            data="".join(iterate_field_csv(field)).encode(),
            timeout=300,
        )
        url = f"/wells?field={response.json()['field']}"
        client.request_imported_page(url)
        print_row("Upload", client.measure_megabytes())
        for count in range(1, CORRECTION_COUNT + 1):
            colour = f"#{count:06x}"
            action = create_action(WellsState.set_facies_colour, colour, facies_name="Sand")
            client.request_imported_page(url, action)
            if count == 1 or count % 10 == 0:
                print_row(f"Correction {count}", client.measure_megabytes())
        client.request_page(url, create_action(WellsState.delete_field))
        print_row("Deletion", client.measure_megabytes())


def report_requests() -> None:
    get_real_well_paths()  # exits if the wells are missing
    rng = random.Random(0)
    print_row = start_table(["Requests", "Resident MB"])
    with start_server() as client:
        for request_count in range(1, REQUEST_COUNT + 1):
            client.request_page(generate_url(rng))
            if request_count % REPORT_INTERVAL == 0:
                print_row(f"{request_count:,}", client.measure_megabytes())


def main() -> None:
    reports = {"corrections": report_corrections, "requests": report_requests}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="*", choices=reports, help="default: all")
    for name in parser.parse_args().reports or reports:
        reports[name]()


if __name__ == "__main__":
    main()
