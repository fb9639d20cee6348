// The stretch of time that the timeline and the pipeline show, and the ways to change it.

const LABEL_WIDTH = 76;
const view = { from: 0, to: Math.max(1, profile.end), listeners: [] };

function showTime(from, length) {
  const all = Math.max(1, profile.end);
  const shown = Math.min(Math.max(length, 20), all);
  view.from = clamp(from, 0, all - shown);
  view.to = view.from + shown;
  hideTooltip();
  view.listeners.forEach(listener => listener());
}

const shownTicks = () => view.to - view.from;
const moveBy = share => showTime(view.from + share * shownTicks(), shownTicks());

/** Zooms in by a factor, and keeps still what lies at that share of the width. */
function zoomBy(factor, share = 0.5) {
  const length = Math.max(20, shownTicks() / factor);
  showTime(view.from + share * (shownTicks() - length), length);
}

const tickAt = (x, width) => view.from + shownTicks() * (x - LABEL_WIDTH) / (width - LABEL_WIDTH);
const xOf = (tick, width) =>
  LABEL_WIDTH + (width - LABEL_WIDTH) * clamp((tick - view.from) / shownTicks(), 0, 1);

/** Returns those of some rows [start, end, ...], in the order of time, that reach between two ticks. */
function during(rows, from, to) {
  let first = 0;
  for (let end = rows.length; first < end;) {
    const middle = (first + end) >> 1;
    if (rows[middle][1] > from) end = middle; else first = middle + 1;
  }
  let end = first;
  while (end < rows.length && rows[end][0] < to) end++;
  return rows.slice(first, end);
}

/** Returns the longest row under a pixel. */
function rowAt(rows, x, width) {
  const under = x < LABEL_WIDTH ? [] : during(rows, tickAt(x, width), tickAt(x + 1, width));
  return under.reduce((longest, row) => row[1] - row[0] > longest[1] - longest[0] ? row : longest, under[0]);
}

function drawTimeAxis(pen, width, height) {
  const [size, unit] = (simulation ? cycleUnit : timeUnit)(view.to);
  const bottom = height - AXIS_HEIGHT;
  const label = tick => tick ? `${Number((tick / size).toFixed(9))}${simulation ? '' : ' '}${unit}` : '0';
  drawAxis(pen, { left: LABEL_WIDTH, width: width - LABEL_WIDTH, bottom }, view.from, view.to, label);
  write(pen, 'faint', simulation ? 'est. cycles' : 'time', 0, bottom + 13);
}

/** Keeps a chart over time drawn, and lets the mouse, a finger and the keys move through it. */
function timeChart(canvas, height, paint) {
  view.listeners.push(chart(canvas, () => height + AXIS_HEIGHT, (pen, width, full) => {
    paint(pen, width);
    drawTimeAxis(pen, width, full);
  }));
  const shareOf = pixels => pixels / (canvas.clientWidth - LABEL_WIDTH);
  const zoomAt = (event, factor) => zoomBy(factor, clamp(shareOf(event.offsetX - LABEL_WIDTH), 0, 1));
  let draggedFrom = 0;
  canvas.tabIndex = 0;
  canvas.addEventListener('dblclick', event => zoomAt(event, event.shiftKey ? 1 / 4 : 4));
  canvas.addEventListener('wheel', event => {
    if (event.ctrlKey || event.metaKey) zoomAt(event, Math.exp(-clamp(event.deltaY, -50, 50) / 100));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) moveBy(shareOf(event.deltaX));
    else return;
    event.preventDefault();
  }, { passive: false });
  canvas.addEventListener('pointerdown', event => {
    draggedFrom = event.clientX;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener('pointermove', event => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    moveBy(shareOf(draggedFrom - event.clientX));
    draggedFrom = event.clientX;
  });
  canvas.addEventListener('keydown', event => {
    const factor = { '+': 2, '=': 2, '-': 1 / 2 }[event.key];
    const share = { ArrowLeft: -1 / 4, ArrowRight: 1 / 4 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(factor || share)) return;
    if (factor) zoomBy(factor); else moveBy(share);
    event.preventDefault();
  });
}

