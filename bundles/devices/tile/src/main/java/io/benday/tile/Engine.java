package io.benday.tile;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.tensor.Tensor;
import java.util.List;

/**
 * Simulated IPUs with programs loaded. It holds the tiles' memories, and is for one thread.
 *
 * {@snippet :
 * Map<String, Tensor> results = new HashMap<>();
 * Trace trace = new Engine(graph, program).run(Host.of(Map.of("x", data), results));
 * }
 */
public final class Engine {
  private final Executable executable;
  private final Memory memory;

  /**
   * Compiles programs as {@link Executable} does, and loads them. They are numbered from 0.
   *
   * @throws UnsupportedModelException if some tile has too little memory
   */
  public Engine(TileGraph graph, Program... programs) {
    this(new Executable(graph, List.of(programs)));
  }

  /**
   * Loads the constants. Other variables start as zeros.
   *
   * @throws UnsupportedModelException if some tile has too little memory
   */
  public Engine(Executable executable) {
    if (executable.overflow().isPresent()) {
      throw new UnsupportedModelException(
          "the program does not fit: " + executable.overflow().get());
    }
    this.executable = executable;
    this.memory = new Memory(executable.graph.variables);
    for (Variable variable : executable.alwaysLive) {
      if (variable.data != null) {
        new Access(executable.graph.whole(variable)).write(memory, variable.data);
      }
    }
  }

  /** Runs the first program. */
  public Trace run(Host host) {
    Trace trace = new Trace();
    run(0, host, trace);
    return trace;
  }

  /** Runs the program of that number, and adds its steps to a trace. */
  public void run(int program, Host host, Trace trace) {
    Script script = executable.scripts.get(program);
    List<List<Variable>> dying = executable.lifetimes.get(program).dying;
    script.walk(
        number -> {
          Script.Line line = script.lines.get(number);
          host.beforeStep(line.labels());
          Step step = line.step();
          try {
            step.run(memory, host);
          } catch (InvalidModelException | InvalidInputException | RunFailedException e) {
            throw line.labels().isEmpty() ? e : e.at(line.labels().getLast());
          }
          step.costs()
              .forEach(
                  cost -> trace.add(step.name(), line.labels(), step.footprint().ipus(), cost));
          dying.get(number).stream()
              .filter(variable -> !executable.alwaysLive.contains(variable))
              .forEach(memory::free);
        });
  }

  /**
   * Sets a tensor that is {@linkplain TileGraph#keepAlive alive throughout}, outside any program.
   */
  public void write(TileTensor tensor, Tensor data) {
    if (!tensor.isWritable()) {
      throw new IllegalArgumentException(tensor + " holds a constant, or an element twice");
    }
    resident(tensor).write(memory, HostStep.fitting(data, tensor.type(), "the tensor"));
  }

  /** Returns a copy of a tensor that is {@linkplain TileGraph#keepAlive alive throughout}. */
  public Tensor read(TileTensor tensor) {
    return resident(tensor).read(memory).reshape(tensor.shape());
  }

  private Access resident(TileTensor tensor) {
    Access access = new Access(executable.graph.own(tensor));
    access.forEachPiece(
        (variable, _, _, _, _) -> {
          if (!executable.alwaysLive.contains(variable)) {
            throw new IllegalArgumentException(
                "'"
                    + variable.name
                    + "' holds no data between runs; call keepAlive before compiling");
          }
        });
    return access;
  }
}
