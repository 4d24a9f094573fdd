const BARS = 50;
const PERIODS = 2.5;

/** Draws how often each time between ticks occurred. The last bar takes all that are longer. */
export function drawHistogram(canvas, gaps, period) {
  const counts = Array(BARS).fill(0);
  for (const gap of gaps) counts[Math.min(BARS - 1, Math.floor((gap / period / PERIODS) * BARS))]++;

  const context = canvas.getContext("2d");
  const [width, floor] = [canvas.width / BARS, canvas.height - 20];
  const scale = (floor - 25) / Math.max(1, ...counts);
  context.fillStyle = "#0e111e";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = "#50e6c8";
  counts.forEach((count, bar) => context.fillRect(bar * width, floor, width - 1, -count * scale));

  context.fillStyle = "#dee4f2";
  context.font = "13px system-ui, sans-serif";
  context.fillText(`Time between the last ${gaps.length} ticks`, 6, 16);
  for (const periods of [0, 1, 2]) {
    const x = (periods / PERIODS) * canvas.width;
    context.fillRect(x, floor, 1, 16);
    context.fillText(`${(periods * period).toFixed(1)} ms`, x + 5, floor + 15);
  }
}
