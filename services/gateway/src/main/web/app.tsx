import { render } from "preact";
import "./app.css";

render(<main><h1>Sluice</h1></main>, document.body);
