"""The conventional Dash design, which benchmarks.dragging compares with the Play page.

The cutoff is one of Plotly's editable shapes, and a callback returns the whole figure.
"""

import argparse
import socket

import numpy as np
import plotly.graph_objects as go
import uvicorn
from a2wsgi import WSGIMiddleware
from dash import Dash, Input, Output, dcc, html

from cart.lowlevel import SplitNode
from core.fields import load_field
from core.modeling.experiment import Experiment


def create_app(experiment: Experiment) -> Dash:
    app = Dash(__name__, assets_folder="none")
    samples = experiment.get_samples()
    graph = dcc.Graph(
        id="plot",
        config={"edits": {"shapePosition": True}, "displayModeBar": False},
        style={"width": 500, "height": 356},
    )
    app.layout = html.Div([graph, html.Span(id="score")])

    @app.callback(
        Output("plot", "figure"), Output("score", "children"), Input("plot", "relayoutData")
    )
    def update_figure(relayout_data: dict[str, float] | None) -> tuple[go.Figure, str]:
        threshold = (relayout_data or {}).get("shapes[0].x0", 80.0)
        figure = go.Figure(
            layout={"showlegend": False, "margin": dict.fromkeys("lrtb", 30), "hovermode": False}
        )
        for facies_index in np.unique(samples.facies_indices):
            x, y = samples.matrix[samples.facies_indices == facies_index].T
            figure.add_scattergl(x=x, y=y, mode="markers", marker={"size": 4})
        figure.add_shape(type="line", x0=threshold, x1=threshold, y0=1.4, y1=2.9)
        root = SplitNode(0, threshold, SplitNode(1, 2.45), SplitNode(1, 2.3))
        score = experiment.get_player_tree(root).compute_score("training")
        return figure, f"{score:.1%} at {threshold}"

    return app


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("field")
    arguments, _ = parser.parse_known_args()  # ServerProcess adds options of `cutoffs`
    app = create_app(Experiment(load_field(arguments.field, is_owner=True), ("GR", "RHOB")))
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"running at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(WSGIMiddleware(app.server), log_level="error")).run([listener])


if __name__ == "__main__":
    main()
