package io.benday.tile;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When the variables of one script hold data that is still needed. A life starts with writes that
 * cover the whole variable before any read, and ends with the last use before the next such writes.
 */
final class Lifetimes {
  private static final int NEVER = -1;

  /** One variable's uses so far. */
  private static final class History {
    int born = NEVER;
    int lastUse = NEVER;

    /** The writes since the last read: where they began, the use before, and what they cover. */
    int writingSince = NEVER;

    int useBeforeWriting = NEVER;
    final BitSet written = new BitSet();
  }

  /** For each line, the variables that come to life in it. */
  final List<List<Variable>> born = new ArrayList<>();

  /** For each line, the variables that die once it has run. */
  final List<List<Variable>> dying = new ArrayList<>();

  /** The variables whose data from before the script may be read. */
  final Set<Variable> inherited = new HashSet<>();

  private final Map<Variable, History> histories = new LinkedHashMap<>();

  Lifetimes(Script script) {
    for (int line = 0; line < script.lines.size(); line++) {
      born.add(new ArrayList<>(1));
      dying.add(new ArrayList<>(1));
      note(line, script.lines.get(line).step().footprint());
    }
    histories.forEach(
        (variable, history) ->
            addLife(
                variable,
                history.born == NEVER ? history.writingSince : history.born,
                history.lastUse));
  }

  private void note(int line, Footprint footprint) {
    for (Variable variable : footprint.read) {
      History history = historyOf(variable);
      if (history.born == NEVER) {
        inherited.add(variable);
        history.born = line;
      }
      history.writingSince = NEVER;
      history.lastUse = line;
    }
    footprint.overwritten.forEach(variable -> noteWrite(line, variable, null));
    footprint.partlyWritten.forEach((variable, part) -> noteWrite(line, variable, part));
  }

  /** Takes null for a write of every element. */
  private void noteWrite(int line, Variable variable, @Nullable BitSet part) {
    History history = historyOf(variable);
    if (history.lastUse == line) {
      return; // The step reads it too.
    }
    if (history.writingSince == NEVER) {
      history.writingSince = line;
      history.useBeforeWriting = history.lastUse;
      history.written.clear();
    }
    if (part != null) {
      history.written.or(part);
    }
    if (part == null || history.written.nextClearBit(0) >= variable.size) {
      if (history.born != NEVER) {
        addLife(variable, history.born, history.useBeforeWriting);
      }
      history.born = history.writingSince;
      history.writingSince = NEVER;
    }
    history.lastUse = line;
  }

  private void addLife(Variable variable, int from, int last) {
    born.get(from).add(variable);
    dying.get(last).add(variable);
  }

  private History historyOf(Variable variable) {
    return histories.computeIfAbsent(variable, _ -> new History());
  }
}
