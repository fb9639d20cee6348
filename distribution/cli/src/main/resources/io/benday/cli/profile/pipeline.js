// When each pipeline stage works on each micro-batch, on the timeline's axis.

const STAGE_HEIGHT = 21;
const BATCH_COLOURS = 8;

function drawStage(pen, stage, width, top) {
  write(pen, 'ink', `Stage ${stage.number}`, 0, top + STAGE_HEIGHT / 2);
  box(pen, 'idle', LABEL_WIDTH, top, width - LABEL_WIDTH, STAGE_HEIGHT - 3);
  for (const [start, end, microBatch] of during(stage.blocks, view.from, view.to)) {
    const left = xOf(start, width);
    const right = xOf(end, width);
    box(pen, `batch-${microBatch % BATCH_COLOURS}`, left, top, Math.max(0.5, right - left), STAGE_HEIGHT - 3);
    writeWithin(pen, 'on-batch', String(microBatch), left, right, top + STAGE_HEIGHT / 2 - 1);
  }
}

function showPipeline() {
  const section = document.getElementById('pipeline');
  const canvas = section.querySelector('canvas');
  const microBatches = 1 + largest(profile.stages.flatMap(stage => stage.blocks.map(block => block[2])));
  showLegend(section, Array.from({ length: Math.min(microBatches, BATCH_COLOURS) }, (_, number) =>
    [`batch-${number}`, `${number ? '' : 'micro-batch '}${number}${number + BATCH_COLOURS < microBatches ? `, ${number + BATCH_COLOURS}…` : ''}`]));
  timeChart(canvas, profile.stages.length * STAGE_HEIGHT + 2, (pen, width) =>
    profile.stages.forEach((stage, row) => drawStage(pen, stage, width, row * STAGE_HEIGHT)));
  explain(canvas, (x, y) => {
    const stage = profile.stages[Math.floor(y / STAGE_HEIGHT)];
    const block = stage && rowAt(stage.blocks, x, canvas.clientWidth);
    return block && {
      title: `Stage ${stage.number}, micro-batch ${block[2]}`,
      rows: [
        simulation && stage.ipus.length && ['IPU', stage.ipus.join(', ')],
        ['starts after', duration(block[0])],
        [simulation ? 'estimate' : 'takes', duration(block[1] - block[0])],
      ],
    };
  });
}

