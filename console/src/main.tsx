import { render } from "preact";
import { App } from "./app.tsx";
import { announceChange } from "./loading.ts";
import { linkedKey } from "./session.ts";

// The second half of a double click would land on whatever the first has brought up.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target as Element).closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("hashchange", () => linkedKey() && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || announceChange());

render(<App />, document.getElementById("app") as HTMLElement);
