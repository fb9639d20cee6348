package io.benday.session.compile;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import io.benday.ir.Graph;
import io.benday.pass.Compilation;
import io.benday.pass.Patterns;
import io.benday.pass.TrainingGoal;
import io.benday.plugin.Registry;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Wires one compilation. Its injector is thrown away, as a lasting one would keep the classes of
 * departed plug-ins alive.
 *
 * <p>Bindings are to providers: for injected constructors and provider methods, Guice defines
 * classes through {@code Unsafe}, which makes the JVM print a warning in the user's process.
 */
final class CompilationModule extends AbstractModule {
  private final Target target;
  private final Graph graph;
  private final Optional<TrainingGoal> training;
  private final OptionalInt depth;

  CompilationModule(
      Target target, Graph graph, Optional<TrainingGoal> training, OptionalInt depth) {
    this.depth = depth;
    this.target = target;
    this.graph = graph;
    this.training = training;
  }

  @Override
  protected void configure() {
    Provider<Registry> snapshot = provide(Registry.class, () -> target.ops().registry());
    Provider<Patterns> patterns = provide(Patterns.class, () -> target.configuration().patterns());
    Provider<Compilation> compilation =
        provide(Compilation.class, () -> new GraphCompilation(graph, target, training, depth));
    Provider<PassOrder> order =
        provide(
            PassOrder.class,
            () -> new PassOrder(snapshot.get(), patterns.get(), training.isPresent()));
    Provider<PassVerifier> verifier =
        provide(PassVerifier.class, () -> new PassVerifier(compilation.get()));
    provide(Pipeline.class, () -> new Pipeline(compilation.get(), order.get(), verifier.get()));
  }

  private <T> Provider<T> provide(Class<T> type, Provider<T> provider) {
    bind(type).toProvider(provider).in(Scopes.SINGLETON);
    return getProvider(type);
  }
}
