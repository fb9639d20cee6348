package io.benday.tile;

import java.util.ArrayList;
import java.util.List;

/** Programs that run one after another. Tile ops add their steps to one. */
public final class Sequence implements Program {
  final List<Program> programs = new ArrayList<>();

  /** Starts with these programs, or with none. */
  public Sequence(Program... first) {
    programs.addAll(List.of(first));
  }

  /** Adds a program at the end. An {@link Executable} that was compiled before does not see it. */
  public void add(Program next) {
    programs.add(next);
  }
}
