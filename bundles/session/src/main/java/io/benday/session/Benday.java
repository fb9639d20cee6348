package io.benday.session;

import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.op.OpCatalog;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import io.benday.session.compile.Support;
import io.benday.session.run.Engine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The runtime: a set of installed extensions, from which sessions and builders are made. It is safe
 * for many threads. Under OSGi, the session bundle publishes one as a service.
 */
public final class Benday {
  private final Supplier<Registry> host;

  private Benday(Supplier<Registry> host) {
    this.host = host;
  }

  /** Returns a runtime with the plug-ins that are on the same class path as Benday. */
  public static Benday onClassPath() {
    return of(Registry.discover(Benday.class.getClassLoader()));
  }

  /** Returns a runtime with exactly these extensions. */
  public static Benday of(Registry registry) {
    return new Benday(() -> registry);
  }

  /**
   * Returns a runtime whose extensions may change. Sessions ask for the current snapshot at every
   * run, and recompile when they get another object than before.
   */
  public static Benday following(Supplier<Registry> snapshots) {
    return new Benday(snapshots);
  }

  /** Returns a runtime that also has this extension, ranked above all others. */
  public Benday with(Extension extension) {
    record Extended(Registry base, Registry result) {}
    Registry first = registry();
    AtomicReference<Extended> last =
        new AtomicReference<>(new Extended(first, first.with(extension)));
    return following(
        () -> {
          Registry base = registry();
          return last.updateAndGet(
                  known ->
                      known.base().equals(base) ? known : new Extended(base, base.with(extension)))
              .result();
        });
  }

  /** Returns the extensions that are installed now. */
  public Registry registry() {
    return host.get();
  }

  /** Returns a line for each thing that the model needs and no installed bundle provides. */
  public List<String> unsupported(Model model) {
    return Support.unsupported(model.graph(), ops());
  }

  public InferenceSession inference(Model model) {
    return inference(model, SessionOptions.defaults());
  }

  public InferenceSession inference(Model model, SessionOptions options) {
    return new InferenceSession(new Engine(host, options.configuration()), model, options);
  }

  public TrainingSession training(Model model, Loss loss, Optimizer optimizer) {
    return training(model, loss, optimizer, SessionOptions.defaults());
  }

  public TrainingSession training(
      Model model, Loss loss, Optimizer optimizer, SessionOptions options) {
    Engine engine = new Engine(host, options.configuration());
    try {
      return new TrainingSession(engine, model, loss, optimizer, options);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Starts an empty model, whose standard ops follow opset {@value OpId#DEFAULT_OPSET}. */
  public Builder builder() {
    return builder(OpId.DEFAULT_OPSET);
  }

  /** Starts an empty model, whose standard ops follow the given opset. */
  public Builder builder(int opset) {
    return builder(Model.of(new Graph()).withOpsets(Map.of(OpId.ONNX, opset)));
  }

  /** Starts from a copy of a model. New nodes follow its opset. */
  public Builder builder(Model model) {
    return new Builder(ops(), model, model.graph().copy());
  }

  private OpCatalog ops() {
    return new OpCatalog(registry());
  }
}
