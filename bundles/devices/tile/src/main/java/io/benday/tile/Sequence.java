package io.benday.tile;

import java.util.ArrayList;
import java.util.List;

/** Programs that run one after another. Tile ops add their steps to one. */
public final class Sequence implements Program {
  final List<Program> programs = new ArrayList<>();

  public Sequence(Program... first) {
    programs.addAll(List.of(first));
  }

  public void add(Program next) {
    programs.add(next);
  }
}
