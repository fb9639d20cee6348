// Draws the sections that the profile has data for, and takes out the others.

document.querySelector('main').hidden = false;
showSummary();
for (const [id, hasData, show] of [
  ['timeline', profile.nodes.length, showTimeline],
  ['pipeline', profile.stages.length, showPipeline],
  ['tiles', simulation, showTiles],
  ['memory', profile.memory.length, showMemory],
  ['ops', profile.ops.length, showOps],
  ['nodes', profile.nodes.length, showNodes],
]) {
  if (hasData) show(); else document.getElementById(id).remove();
}
