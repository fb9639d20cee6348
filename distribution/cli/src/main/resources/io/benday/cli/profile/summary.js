// The heading and the headline figures.

function figure(label, value, detail, bar) {
  return element('div', 'figure', element('p', '', label), element('strong', '', value), bar, element('p', '', detail));
}

function simulatedFigures() {
  const phases = [simulation.syncCycles, simulation.exchangeCycles, simulation.computeCycles];
  const share = index => `${percent(phases[index], sum(phases))} ${PHASES[index]}`;
  const tile = simulation.fullestTile;
  const busy = percent(simulation.busyTileCycles, simulation.cycles * simulation.ipus * simulation.tilesPerIpu);
  return [
    figure('Estimated cycles', whole(simulation.cycles),
      `${time(simulation.cycles)} at ${simulation.clockHertz / 1e9} GHz, in ${count(simulation.steps, 'step')}`),
    figure('Cycles of all steps', share(2), `${share(1)}, ${share(0)}`, stackedBar(PHASES, phases, sum(phases))),
    figure('Fullest tile', bytes(tile.bytes),
      `${percent(tile.bytes, simulation.bytesPerTile)} of ${bytes(simulation.bytesPerTile)}, on IPU ${tile.ipu}`,
      stackedBar(TILE_PARTS, [tile.codeBytes, tile.alwaysLiveBytes, tile.temporaryBytes], simulation.bytesPerTile)),
    figure('Exchanged between tiles', bytes(simulation.exchangeBytes),
      `${bytes(simulation.linkBytes)} between IPUs; ${bytes(simulation.hostBytes)} with the host`),
    figure('Tile utilisation', busy, `of tile cycles compute, in ${whole(sum(Object.values(simulation.vertices)))} vertices`),
  ];
}

function measuredFigures() {
  const top = profile.ops[0];
  const plain = profile.summary.plainNodes;
  return [
    figure('Time', time(profile.end), 'from the first node to the last'),
    top && figure('Slowest op', withoutDomain(top.op), `${percent(sum(top.phases), allTicks)} of the time, in ${count(top.count, 'node')}`),
    figure('Planned peak', bytes(profile.summary.peakBytes), 'without weights'),
    figure('Nodes', whole(profile.summary.nodes), `${plain ? whole(plain) : 'none'} on plain kernels`),
  ].filter(Boolean);
}

function showHostOps() {
  const ops = profile.ops.filter(op => op.kernel === 'host');
  const notice = document.getElementById('notice');
  notice.hidden = !ops.length;
  notice.textContent = `On the host, for want of a tile form: ${ops.map(op => `${op.op} (${count(op.count, 'node')})`).join(', ')}. `
    + 'The estimate counts the transfers, but not the time that the host computes.';
}

function showSummary() {
  const { model, device, call } = profile.summary;
  document.title = `${model} on ${device}: Benday profile`;
  document.querySelector('h1').textContent = model;
  document.getElementById('subtitle').textContent = simulation
    ? `One ${call} on ${device}: ${count(simulation.ipus, `${simulation.machine} IPU`)} of `
      + `${count(simulation.tilesPerIpu, 'tile')}. All cycles are estimates from a model, not measurements.`
    : `One ${call} on ${device}, as measured.`;
  document.getElementById('summary').append(...(simulation ? simulatedFigures() : measuredFigures()));
  showHostOps();
}

