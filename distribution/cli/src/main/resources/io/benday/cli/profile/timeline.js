// What each lane does over time: a row of nodes, and under it the phases of their steps.

const NODE_HEIGHT = 16;
const PHASE_HEIGHT = profile.lanes.length > 2 ? 26 : 44;
const LANE_HEIGHT = NODE_HEIGHT + PHASE_HEIGHT + 9;
const MEASURED_KEY = [['exchange', "the device's own kernel"], ['slow', 'plain kernel']];

/** A measured node has no phases, so its kernel gives the colour. */
const workColours = simulation ? PHASES : MEASURED_KEY.map(([colour]) => colour);
const workKey = simulation ? PHASES : MEASURED_KEY;
function workOf(phases, node) {
  if (simulation) return phases;
  return node.kernel === 'plain' ? [0, sum(phases)] : [sum(phases), 0];
}

/** Returns, for each colour, the share of each column of pixels that it takes. Any number of steps may share one. */
function sharesOfColumns(steps, width) {
  const shares = workColours.map(() => new Float32Array(width + 1));
  for (const [start, , number] of during(steps, view.from, view.to)) {
    const kind = profile.kinds[number];
    let tick = start;
    workOf(kind.phases, profile.nodes[kind.node]).forEach((ticks, colour) => {
      const left = xOf(tick, width);
      const right = xOf(tick += ticks, width);
      for (let x = Math.floor(left); x < right; x++) shares[colour][x] += Math.min(right, x + 1) - Math.max(left, x);
    });
  }
  return shares;
}

function drawPhases(pen, steps, width, top) {
  box(pen, 'idle', LABEL_WIDTH, top, width - LABEL_WIDTH, PHASE_HEIGHT);
  const shares = sharesOfColumns(steps, width);
  const stacked = new Float32Array(width);
  for (let colour = shares.length - 1; colour >= 0; colour--) {
    pen.fillStyle = colourOf(workColours[colour]);
    for (let x = LABEL_WIDTH; x < width; x++) {
      const height = shares[colour][x] * PHASE_HEIGHT;
      stacked[x] += height;
      if (height) pen.fillRect(x, top + PHASE_HEIGHT - stacked[x], 1, height);
    }
  }
}

function drawNodes(pen, stretches, width, top) {
  let drawnTo = 0;
  let drawn = 0;
  for (const [start, end, number] of during(stretches, view.from, view.to)) {
    const left = Math.max(drawnTo, Math.round(xOf(start, width)));
    const right = Math.round(xOf(end, width));
    if (right <= left) continue;
    const node = profile.nodes[number];
    const onHost = node.kernel === 'host';
    box(pen, onHost ? 'slow' : `node-${drawn++ % 2}`, left, top, right - left, NODE_HEIGHT);
    writeWithin(pen, onHost ? 'card' : 'ink', withoutDomain(node.op), left, right, top + NODE_HEIGHT / 2 + 1);
    drawnTo = right;
  }
}

function describeStep([start, end, number, microBatch]) {
  const kind = profile.kinds[number];
  const node = profile.nodes[kind.node];
  const rows = [
    ['op', node.op],
    node.output && node.output !== node.name && ['output', node.output],
    ['kernel', MARKS.get(node.kernel) ?? node.kernel],
    kind.name !== node.name && ['step', kind.name],
    kind.stage >= 0 && ['stage', kind.stage],
    microBatch >= 0 && ['micro-batch', microBatch],
    ['starts after', duration(start)],
    [simulation ? 'estimate' : 'takes', duration(end - start)],
  ];
  if (simulation) {
    rows.push(
      ...PHASES.map((phase, index) => [keyed(phase, phase), duration(kind.phases[index])]),
      kind.exchangeBytes && ['between tiles', bytes(kind.exchangeBytes)],
      kind.linkBytes && ['between IPUs', bytes(kind.linkBytes)],
      kind.hostBytes && ['with the host', bytes(kind.hostBytes)],
      kind.busy && ['tile balance', percent(kind.busy, kind.phases[2] * simulation.tilesPerIpu)],
      ...Object.entries(kind.vertices).map(([name, vertices]) => ['vertices', `${whole(vertices)} × ${name}`]));
  }
  return { title: node.name, rows };
}

/** Zooms to the first time that a node runs. */
function showNodeInTimeline(node) {
  const firsts = profile.lanes.map(lane => lane.nodes.find(row => profile.nodes[row[2]] === node)).filter(Boolean);
  const [start, end] = firsts.sort((one, other) => one[0] - other[0])[0];
  showTime(start - (end - start) / 2, 2 * (end - start));
  document.getElementById('timeline').scrollIntoView({ block: 'nearest' });
}

function showTimeline() {
  const section = document.getElementById('timeline');
  const canvas = section.querySelector('canvas');
  const busy = profile.lanes.map(lane => Math.round(100 * sum(lane.steps.map(([start, end]) => end - start)) / (profile.end || 1)));
  showLegend(section, simulation
    ? [...PHASES, 'idle', ['node-1', 'node'], ...(profile.summary.hostNodes ? [['slow', 'node on the host']] : [])]
    : workKey);
  timeChart(canvas, profile.lanes.length * LANE_HEIGHT - 4, (pen, width) => {
    profile.lanes.forEach((lane, number) => {
      const top = number * LANE_HEIGHT;
      write(pen, 'ink', simulation ? `IPU ${number}` : 'Nodes', 0, top + 9);
      if (simulation) write(pen, 'faint', `${busy[number]}% busy`, 0, top + 25);
      drawNodes(pen, lane.nodes, width, top);
      drawPhases(pen, lane.steps, width, top + NODE_HEIGHT + 1);
    });
    section.querySelector('output').textContent = `Showing ${duration(Math.round(shownTicks()))} of ${duration(profile.end)}.`;
  });
  explain(canvas, (x, y) => {
    const step = rowAt(profile.lanes[Math.floor(y / LANE_HEIGHT)]?.steps ?? [], x, canvas.clientWidth);
    return step && describeStep(step);
  });
  const zooms = { in: () => zoomBy(2), out: () => zoomBy(1 / 2), all: () => showTime(0, profile.end) };
  section.querySelectorAll('[data-zoom]').forEach(button => button.addEventListener('click', zooms[button.dataset.zoom]));
}

