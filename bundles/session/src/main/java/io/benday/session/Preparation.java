package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Placement;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.session.compile.LossPaths;
import io.benday.session.flow.MicroBatches;
import io.benday.session.run.Engine;
import io.benday.session.run.Program;
import io.benday.session.train.Division;
import io.benday.tensor.Shape;
import java.util.Map;
import java.util.Optional;

/** The way from a model to an {@link Ir}, and from that to a session. */
final class Preparation {
  /** What a training session needs beside its compiled graphs, to evaluate and to save. */
  record Recipe(Model model, Loss loss, Optimizer optimizer) {}

  private final Benday benday;
  private final SessionOptions options;
  private final Map<String, Shape> shapes;
  private final PassObserver observer;

  Preparation(
      Benday benday, SessionOptions options, Map<String, Shape> shapes, PassObserver observer) {
    this.benday = benday;
    this.options = options;
    this.shapes = shapes;
    this.observer = observer;
  }

  /** A session is opened for its checks and its programs, so that an IR is just what it runs. */
  Ir forInference(Model model) {
    Engine engine = benday.engine(options);
    try {
      Program program = new InferenceSession(engine, model, options).program();
      Graph graph = engine.compile(program, shapes, observer, isObserved());
      return new Ir(benday, options, graph, Optional.empty());
    } finally {
      engine.close();
    }
  }

  Ir forTraining(Model model, Loss loss, Optimizer optimizer) {
    Recipe recipe = new Recipe(model.withGraph(model.graph().copy()), loss, optimizer);
    Engine engine = benday.engine(options);
    try {
      TrainingSession session = new TrainingSession(engine, model, loss, optimizer, options);
      Program passes = session.passes();
      Division division = Division.of(options.configuration());
      Map<String, Shape> largest =
          MicroBatches.shapes(passes.signature(), shapes, division.microBatches()).getFirst();
      Ir first = part(engine, recipe, passes, largest);
      if (division.isWhole()) {
        return first;
      }
      Program applying = session.update(Placement.variableIpus(first.graph()));
      Optional<Ir> update = Optional.of(part(engine, recipe, applying, Map.of()));
      return new Ir(
          benday,
          options,
          first.graph(),
          first.training().map(each -> new Ir.Training(recipe, each.goal(), each.paths(), update)));
    } finally {
      engine.close();
    }
  }

  private Ir part(Engine engine, Recipe recipe, Program program, Map<String, Shape> fed) {
    TrainingGoal goal = program.training().orElseThrow();
    LossPaths paths = new LossPaths(goal);
    PassObserver both =
        (pass, phase, graph) -> {
          if (phase == Phase.DIFFERENTIATE) {
            paths.noteGradients(graph);
          }
          observer.afterPass(pass, phase, graph);
        };
    Graph graph = engine.compile(program, fed, both, isObserved());
    Ir.Training training = new Ir.Training(recipe, goal, paths, Optional.empty());
    return new Ir(benday, options, graph, Optional.of(training));
  }

  private boolean isObserved() {
    return !observer.equals(PassObserver.NONE);
  }

  static InferenceSession inferenceSession(Ir ir) {
    if (ir.training().isPresent()) {
      throw new InvalidInputException(
          "this IR was prepared for training; open it with TrainingSession.fromIr");
    }
    Program program = Program.compiledAlready(ir.graph().copy());
    return new InferenceSession(ir.benday.engine(ir.options), program, ir.options.flow());
  }

  static TrainingSession trainingSession(Ir ir) {
    Engine engine = ir.benday.engine(ir.options);
    try {
      Ir.Training training = ir.training().orElse(null);
      if (training == null) {
        Graph graph = ir.graph().copy();
        Program program = Program.compiledAlready(graph);
        return new TrainingSession(
            engine, new InferenceSession(engine, program, ir.options.flow()), graph);
      }
      if (training.goal().part() == TrainingGoal.Part.APPLY) {
        throw new InvalidInputException(
            "this IR only updates the weights; open the one whose update() it is");
      }
      Recipe recipe = training.recipe();
      TrainingSession session =
          new TrainingSession(
              engine, recipe.model(), recipe.loss(), recipe.optimizer(), ir.options);
      Map<String, Integer> ipus = Placement.variableIpus(ir.graph());
      session.passes().substitute(ir.graph().copy());
      ir.update().ifPresent(update -> session.update(ipus).substitute(update.graph().copy()));
      return session;
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }
}
