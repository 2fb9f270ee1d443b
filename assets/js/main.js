// Register Cutoffs' own Dash components (see components/common/widgets.py), then start Dash.
import { Chart } from "./chart.js";
import { Control, FieldPicker, Live } from "./controls.js";
import { Crossplot, Cloud } from "./crossplot/crossplot.js";
import { trackHighlight } from "./crossplot/highlight.js";
import { NodeTools } from "./crossplot/node_tools.js";
import { TreeDiagram } from "./crossplot/tree_diagram.js";
import { Download, TextUpload, Upload } from "./files.js";
import { Meter } from "./meter.js";
import { ScrollReset } from "./scroll_reset.js";
import { addErrorBoundary } from "./page_errors.js";
import { StaticElements } from "./static_elements.js";
import { Term } from "./term.js";
import { createTracks } from "./tracks.js";
import { Transport } from "./transport.js";
import { Countdown, Watch } from "./watch.js";

const Tracks = createTracks(Chart);
const components = { Crossplot, Chart, Cloud, Control, Countdown, Download, FieldPicker, Live, Meter, NodeTools, ScrollReset, StaticElements, Term, TextUpload, Tracks, Transport, TreeDiagram, Upload, Watch };
window.cutoffs = Object.fromEntries(
  Object.entries(components).map(([name, component]) => [name, addErrorBoundary(component)]),
);
trackHighlight();
new window.DashRenderer();
