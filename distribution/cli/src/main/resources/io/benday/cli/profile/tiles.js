// Each IPU's memory: its fullest tile against the limit, a map with a cell for each tile, and each tile's parts.

const TILE_PARTS = ['code', 'always-live', 'temporary'];
const TILE_MEASURES = [
  { label: 'Total', of: sum },
  { label: 'Code', of: tile => tile[0] },
  { label: 'Always live', of: tile => tile[1] },
  { label: 'Temporary', of: tile => tile[2] },
];
const TILE_AXIS_WIDTH = 56;

/** Returns a function from a share, 0 to 1, to its colour. */
function heatScale() {
  const stops = [0, 1, 2, 3, 4].map(stop => colourOf(`heat-${stop}`).match(/\w\w/g).map(hex => parseInt(hex, 16)));
  return share => {
    const place = share * (stops.length - 1);
    const below = Math.min(Math.floor(place), stops.length - 2);
    return `rgb(${stops[below].map((part, index) => Math.round(part + (stops[below + 1][index] - part) * (place - below)))})`;
  };
}

/** Returns the largest cells that keep a map low enough to see beside the others. */
function tileGrid(width) {
  const tiles = simulation.tilesPerIpu;
  const columns = Math.max(1, Math.ceil(Math.max(width / 32, Math.sqrt(tiles * width / 130))));
  return { columns, rows: Math.ceil(tiles / columns), size: width / columns };
}

function describeTile(ipu, tiles, number) {
  const tile = tiles[number];
  return tile && {
    title: `IPU ${ipu}, tile ${number}`,
    rows: [
      ...TILE_PARTS.map((part, index) => [keyed(part, part.replace('-', ' ')), bytes(tile[index])]),
      ['total', `${bytes(sum(tile))}, ${percent(sum(tile), simulation.bytesPerTile)} of the limit`],
      ['free', bytes(simulation.bytesPerTile - sum(tile))],
    ],
  };
}

function showTileMap(canvas, ipu, tiles, shareOf) {
  explain(canvas, (x, y) => {
    const { columns, size } = tileGrid(canvas.clientWidth);
    return describeTile(ipu, tiles, Math.floor(y / size) * columns + Math.floor(x / size));
  });
  return chart(canvas, width => Math.ceil(tileGrid(width).rows * tileGrid(width).size), (pen, width) => {
    const { columns, size } = tileGrid(width);
    const heat = heatScale();
    const edge = cell => Math.round(cell * size * devicePixelRatio) / devicePixelRatio;
    const gap = size * devicePixelRatio >= 4 ? 1 / devicePixelRatio : 0;
    tiles.forEach((tile, number) => {
      const [column, row] = [number % columns, Math.floor(number / columns)];
      pen.fillStyle = heat(shareOf(tile));
      pen.fillRect(edge(column), edge(row), edge(column + 1) - edge(column) - gap, edge(row + 1) - edge(row) - gap);
    });
  });
}

function showTileParts(canvas, ipu, tiles) {
  const totals = tiles.map(sum);
  const tileAt = (x, width) => tallestIn(totals, x - TILE_AXIS_WIDTH, width - TILE_AXIS_WIDTH);
  explain(canvas, x => x >= TILE_AXIS_WIDTH && describeTile(ipu, tiles, tileAt(x, canvas.clientWidth)));
  chart(canvas, () => 104, (pen, width, height) => {
    const plot = { left: TILE_AXIS_WIDTH, width: width - TILE_AXIS_WIDTH, top: 14, bottom: height - AXIS_HEIGHT };
    const perByte = drawByteScale(pen, plot, simulation.fullestTile.bytes, simulation.bytesPerTile);
    for (let x = plot.left; x < width; x++) {
      let y = plot.bottom;
      tiles[tileAt(x, width)].forEach((part, index) => box(pen, TILE_PARTS[index], x, y -= part * perByte, 1, part * perByte));
    }
    drawAxis(pen, plot, 0, tiles.length, whole);
    write(pen, 'faint', 'tile', 0, plot.bottom + 13);
  });
}

function tileCanvas(className, label) {
  const canvas = element('canvas', className);
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', label);
  return canvas;
}

function showTiles() {
  const section = document.getElementById('tiles');
  const limit = simulation.bytesPerTile;
  const ipus = Array.from({ length: simulation.ipus }, (_, ipu) => {
    const tiles = profile.tiles.slice(ipu * simulation.tilesPerIpu, (ipu + 1) * simulation.tilesPerIpu);
    const fullest = tiles.reduce((most, tile) => sum(tile) > sum(most) ? tile : most);
    const map = tileCanvas('map', `The memory of each tile of IPU ${ipu}.`);
    const parts = tileCanvas('parts', `Code, always-live and temporary bytes on each tile of IPU ${ipu}.`);
    const title = element('div', 'title', element('h3', '', `IPU ${ipu}`),
      element('span', 'faint', `fullest tile ${bytes(sum(fullest))} of ${bytes(limit)}`));
    section.querySelector('.ipus').append(element('div', 'ipu', title, stackedBar(TILE_PARTS, fullest, limit), map, parts));
    return { tiles, map, parts };
  });
  let shareOf = () => 0;
  const maps = ipus.map(({ tiles, map, parts }, ipu) => {
    showTileParts(parts, ipu, tiles);
    return showTileMap(map, ipu, tiles, tile => shareOf(tile));
  });
  showLegend(section, [...TILE_PARTS, ['idle', 'free']]);
  offerChoice(section, TILE_MEASURES, measure => {
    const most = largest(profile.tiles.map(measure.of));
    shareOf = tile => measure.of(tile) / (most || 1);
    section.querySelector('.scale').replaceChildren(`Each cell is a tile, in reading order. ${measure.label}: 0`,
      element('span', 'ramp'), `${bytes(most)}, which is ${percent(most, limit)} of the limit.`);
    maps.forEach(draw => draw());
  });
}

