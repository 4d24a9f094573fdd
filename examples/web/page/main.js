import init, { App } from "./arena_web.js";
import { drawHistogram } from "./histogram.js";

const byId = (id) => document.getElementById(id);
const canvas = byId("arena");

await init();
export const app = new App(canvas.getContext("2d", { alpha: false }));
app.set_rate(Number(new URLSearchParams(location.search).get("hz")) || 120);

onkeydown = (event) => {
  const isForPage = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, input");
  if (!isForPage && app.key(event.code, true)) event.preventDefault();
};
onkeyup = (event) => app.key(event.code, false);
canvas.onpointerdown = ({ button }) => void (button === 0 && app.key("Mouse", true));
// While another button is down, a release comes only as a move. A menu or a scroll takes it away.
onpointerup = onpointermove = ({ buttons }) => void (buttons & 1 || app.key("Mouse", false));
onpointercancel = oncontextmenu = () => void app.key("Mouse", false);
onblur = () => app.lose_focus();
canvas.onpointermove = ({ offsetX, offsetY }) => {
  const scale = canvas.width / canvas.clientWidth;
  app.cursor(offsetX * scale, offsetY * scale);
};
canvas.onwheel = (event) => {
  event.preventDefault();
  app.wheel(-event.deltaY);
};

const settings = {
  schedule: ({ value }) => app.set_schedule(value),
  interpolation: ({ value }) => app.set_interpolation({ on: true, off: false }[value]),
  rate: ({ value }) => app.set_rate(Number(value)),
  hidden: ({ checked }) => app.set_tick_when_hidden(checked),
};
onchange = ({ target }) => {
  settings[target.id](target);
  target.blur(); // The keys go back to the game.
};

setInterval(() => {
  const { displayHz, rate, requested, schedule, interpolation, fallback, gaps } = JSON.parse(app.report());
  const hz = (value) => (value ? `${value.toFixed(1)} Hz` : "measuring");
  byId("display-hz").value = hz(displayHz);
  byId("tick-hz").value = hz((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap, 0));
  byId("in-force").value = `${schedule ?? "settling"}, interpolation ${interpolation ? "on" : "off"}`;
  byId("problem").textContent = fallback ? `Running under Frame: ${fallback}.` : "";
  // The game's own keys change these too.
  if (!document.activeElement.matches("select")) {
    byId("schedule").value = requested;
    byId("rate").value = Math.round(rate);
  }
  drawHistogram(byId("histogram"), gaps, 1000 / rate);
}, 250);
