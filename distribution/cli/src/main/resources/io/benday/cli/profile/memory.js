// The planned memory at each node of the schedule, coloured by the node's role.

const ROLES = ['forward', 'recomputed', 'backward', 'update'];
const MEMORY_MEASURES = [
  { label: 'All tiles', of: sample => sample.bytes, about: 'Live activations, gradients and scratch, without weights.' },
  {
    label: 'Fullest tile', of: sample => sample.fullestTile, limit: simulation?.bytesPerTile,
    about: 'All that is in use on whichever tile has most.',
  },
];

function describeSample(index) {
  const sample = profile.memory[index];
  return {
    title: sample.name,
    rows: [
      ['op', sample.op],
      ['position', whole(index)],
      ['role', sample.role],
      ['live', bytes(sample.bytes)],
      sample.fullestTile >= 0 && ['fullest tile', bytes(sample.fullestTile)],
    ],
  };
}

function showMemory() {
  const section = document.getElementById('memory');
  const canvas = section.querySelector('canvas');
  const samples = profile.memory;
  let values = [0];
  let limit;
  const sampleAt = (x, width) => tallestIn(values, x - LABEL_WIDTH, width - LABEL_WIDTH);
  const draw = chart(canvas, () => 170, (pen, width, height) => {
    const plot = { left: LABEL_WIDTH, width: width - LABEL_WIDTH, top: 14, bottom: height - AXIS_HEIGHT };
    const perByte = drawByteScale(pen, plot, largest(values), limit);
    for (let x = plot.left; x < width; x++) {
      const index = sampleAt(x, width);
      box(pen, samples[index].role, x, plot.bottom, 1, -values[index] * perByte);
    }
    drawAxis(pen, plot, 0, samples.length, whole);
    write(pen, 'faint', 'node', 0, plot.bottom + 13);
  });
  explain(canvas, x => x >= LABEL_WIDTH && describeSample(sampleAt(x, canvas.clientWidth)));
  showLegend(section, ROLES.filter(role => samples.some(sample => sample.role === role)));
  offerChoice(section, MEMORY_MEASURES.filter(measure => measure.of(samples[0]) >= 0), measure => {
    values = samples.map(measure.of);
    limit = measure.limit;
    const peak = tallestIn(values, 0, 1);
    section.querySelector('.hint').textContent =
      `${measure.about} The most is ${bytes(values[peak])}, at ${samples[peak].name} (${samples[peak].op}).`;
    draw();
  });
}

