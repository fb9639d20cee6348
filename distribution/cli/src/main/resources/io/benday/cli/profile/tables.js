// Time by op and by node, the slowest first.

const FIRST_ROWS = 12;
const MORE_ROWS = 100;
const allTicks = sum(profile.ops.map(op => sum(op.phases)));

const markOf = spot => MARKS.has(spot.kernel) && element('span', 'mark', MARKS.get(spot.kernel));

/** Returns the columns that both tables end with, as [heading, class, cell]. */
function costColumns(spots) {
  const longest = largest(spots.map(spot => sum(spot.phases)));
  return [
    !simulation && ['Kernel', 'wide faint', spot => spot.kernel],
    simulation && ['Exchanged', 'number wide', spot => bytes(spot.exchangeBytes)],
    simulation && ['With the host', 'number wide', spot => bytes(spot.hostBytes)],
    [simulation ? 'Estimated cycles' : 'Time', 'number', spot => (simulation ? whole : time)(sum(spot.phases))],
    ['Share', 'number', spot => percent(sum(spot.phases), allTicks)],
    ['', 'chart', spot => stackedBar(workColours, workOf(spot.phases, spot), longest)],
  ].filter(Boolean);
}

/** Returns a function that shows some of the spots. Rows are made only when they are asked for. */
function spotTable(section, columns) {
  const body = element('tbody');
  const more = section.querySelector('.more');
  const headings = columns.map(([heading, className]) => element('th', className, heading));
  section.querySelector('table').append(element('thead', '', element('tr', '', ...headings)), body);
  showLegend(section, workKey);
  let waiting = [];
  const addRows = rows => {
    body.append(...waiting.splice(0, rows).map(spot =>
      element('tr', '', ...columns.map(([, className, cell]) => element('td', className, cell(spot))))));
    more.hidden = !waiting.length;
    more.textContent = `Show more (${whole(waiting.length)} left)`;
  };
  more.addEventListener('click', () => addRows(MORE_ROWS));
  return spots => {
    waiting = [...spots];
    body.replaceChildren();
    addRows(FIRST_ROWS);
  };
}

function showOps() {
  spotTable(document.getElementById('ops'), [
    ['Op', '', op => element('span', '', op.op, markOf(op))],
    ['Nodes', 'number wide', op => op.role ? whole(op.count) : ''],
    ...costColumns(profile.ops),
  ])(profile.ops);
}

function nodeLink(node) {
  const link = element('button', '', node.name);
  link.title = `Show ${node.output || 'it'} in the timeline`;
  link.addEventListener('click', () => showNodeInTimeline(node));
  return element('span', '', link, markOf(node));
}

function showNodes() {
  const section = document.getElementById('nodes');
  const filter = section.querySelector('input');
  const trains = profile.nodes.some(node => node.role && node.role !== 'forward');
  const show = spotTable(section, [
    ['Node', '', nodeLink],
    ['Op', 'wide', node => withoutDomain(node.op)],
    ...(trains ? [['Role', 'wide faint', node => node.role]] : []),
    ...costColumns(profile.nodes),
  ]);
  filter.addEventListener('input', () => {
    const wanted = filter.value.trim().toLowerCase();
    show(profile.nodes.filter(node => `${node.name} ${node.op} ${node.kernel}`.toLowerCase().includes(wanted)));
  });
  show(profile.nodes);
}

