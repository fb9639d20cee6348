package io.benday.session.run;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.pass.Phase;
import io.benday.session.PassObserver;
import io.benday.session.compile.Compiled;
import io.benday.session.compile.Compiler;
import io.benday.session.compile.Configuration;
import io.benday.session.compile.PreparedGraph;
import io.benday.session.compile.Target;
import io.benday.tensor.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The plans of one program on one target, by the types that are fed. */
final class PlanCache {
  /** A batch or a sequence may be short, while an image must outlast its pools. */
  private static final List<Long> GUESSES = List.of(2L, 64L, 1L);

  private final Program program;
  private final Target target;
  private final Compiler compiler;

  /** Keyed by the inputs whose default data is overridden, since the other defaults are folded. */
  private final OnceCache<Set<String>, Graph> generalGraphs;

  private final OnceCache<Map<String, ValueType>, Compiled> plans;

  private final Consumer<Compiled> onNewPlan;

  PlanCache(Program program, Target target, Consumer<Compiled> onNewPlan) {
    this.onNewPlan = onNewPlan;
    long capacity = target.configuration().options().get(Configuration.PLAN_CACHE_SIZE);
    this.program = program;
    this.target = target;
    this.compiler = new Compiler(target, program.training, program.depth);
    this.generalGraphs = new OnceCache<>(capacity);
    this.plans = new OnceCache<>(capacity);
  }

  Graph general(Set<String> overridden, Runnable cancellationCheck) {
    return generalGraphs.get(
        overridden,
        () ->
            program.substitute().filter(program.source::equals).isPresent()
                ? PreparedGraph.checked(program.source, target.ops())
                : compiler.generalise(program.source, overridden, cancellationCheck),
        cancellationCheck);
  }

  /** Types that have a plan have passed the checks, so a steady run skips them. */
  @Nullable Compiled find(Map<String, ValueType> fed) {
    return plans.find(fed);
  }

  Compiled planFor(Map<String, ValueType> fed, Runnable cancellationCheck) {
    Map<String, ValueType> types = program.signature().check(fed);
    return plans.get(
        fed,
        () -> {
          Compiled plan = compile(types, cancellationCheck);
          onNewPlan.accept(plan);
          program.lastPlanned = Optional.of(fed);
          return plan;
        },
        cancellationCheck);
  }

  /** Compiles for the types of the program's newest plan or, if it had none, without inputs. */
  Object warmUp(Runnable cancellationCheck) {
    return program
        .lastPlanned
        .<Object>map(fed -> planFor(fed, cancellationCheck))
        .orElseGet(() -> general(Set.of(), cancellationCheck));
  }

  private Compiled compile(Map<String, ValueType> types, Runnable cancellationCheck) {
    Graph substitute = program.substitute().orElse(null);
    if (substitute != null) {
      return compiler.lower(PreparedGraph.fed(substitute, types, target.ops()));
    }
    Graph general = general(overridden(types), cancellationCheck);
    return blaming(
        general,
        types,
        cancellationCheck,
        () -> compiler.specialise(general, types, cancellationCheck));
  }

  /**
   * Runs every pass, lowers nothing and keeps no plan.
   *
   * @param fromSource whether the observer must also see the passes that need no input shapes
   */
  Graph afterPasses(
      Map<String, ValueType> fed,
      PassObserver observer,
      boolean fromSource,
      Runnable cancellationCheck) {
    Map<String, ValueType> types = program.signature().check(fed);
    Compiler observed = compiler.observedBy(observer);
    Graph general =
        fromSource
            ? observed.generalise(program.source, overridden(types), cancellationCheck)
            : general(overridden(types), cancellationCheck);
    return blaming(
        general,
        types,
        cancellationCheck,
        () -> observed.upTo(Phase.IN_PLACE, general, types, cancellationCheck));
  }

  private Set<String> overridden(Map<String, ValueType> types) {
    Set<String> overridden = new HashSet<>(types.keySet());
    overridden.retainAll(program.signature().optional().keySet());
    return overridden;
  }

  /** Blames a fault on the inputs, if the model was found valid without their shapes. */
  private <T> T blaming(
      Graph general, Map<String, ValueType> types, Runnable cancellationCheck, Supplier<T> work) {
    try {
      return work.get();
    } catch (InvalidModelException e) {
      if (!Compiler.narrows(general, types)) {
        throw e;
      }
      Optional<String> fixedBatch =
          FixedBatch.explain(
              general,
              program.signature(),
              types,
              other -> compiler.upTo(Phase.SPECIALISE, general, other, cancellationCheck));
      throw blameInputs(types, fixedBatch.map(why -> new InvalidModelException(why, e)).orElse(e));
    }
  }

  /** Compiles part of the way, and keeps nothing. */
  Graph trial(Map<String, ValueType> types, Phase last, Runnable cancellationCheck) {
    return compiler.upTo(last, general(Set.of(), cancellationCheck), types, cancellationCheck);
  }

  /**
   * Differentiates with guesses for the open dimensions, since gradient rules need shapes. Returns
   * whether the model took one of them; if not, the first step finds what is missing.
   */
  boolean differentiateOnTrial(Runnable cancellationCheck) {
    for (long size : GUESSES) {
      Map<String, ValueType> types = program.signature().guessTypes(size);
      if (types.values().stream().allMatch(ValueType::isStatic)) {
        try {
          trial(types, Phase.DIFFERENTIATE, cancellationCheck);
          return true;
        } catch (InvalidModelException | InvalidInputException e) {
          if (types.equals(program.signature().required())) {
            throw e;
          }
        }
      }
    }
    return false;
  }

  /** The model was found valid without these inputs, so the fault is theirs. */
  static BendayException blameInputs(Map<String, ValueType> fed, InvalidModelException fault) {
    return fed.isEmpty()
        ? fault
        : new InvalidInputException(
            "the model cannot run on " + Signature.describe(fed) + ": " + fault.getMessage(),
            fault);
  }
}
