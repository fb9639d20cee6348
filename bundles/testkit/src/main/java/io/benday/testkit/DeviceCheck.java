package io.benday.testkit;

import io.benday.device.Device;
import io.benday.device.DeviceKernel;
import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.op.OpCatalog;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import io.benday.plugin.Registry;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks a device, or a kernel for one, against the plain kernels that the reference device runs.
 * It is immutable, so one set-up can serve many checks.
 *
 * {@snippet :
 * DeviceCheck.of(new MyDevice()).conforms();
 *
 * DeviceCheck.of("cpu")
 *     .using(new FastCube())
 *     .on("""
 *         input x: float32[rows,columns]
 *         y = com.example::Cube(x)
 *         output y
 *         """)
 *     .agreesWithReference();
 * }
 */
public final class DeviceCheck {
  private static final long SEED = 1;

  private final String device;
  private final List<Extension> extensions;
  private final List<DeviceKernel> kernels;
  private final Options options;
  private final OptionalDouble tolerance;
  private final String graphText;

  private DeviceCheck(
      String device,
      List<Extension> extensions,
      List<DeviceKernel> kernels,
      Options options,
      OptionalDouble tolerance,
      String graphText) {
    this.device = device;
    this.extensions = extensions;
    this.kernels = kernels;
    this.options = options;
    this.tolerance = tolerance;
    this.graphText = graphText;
  }

  /** Starts a check of a device that need not be declared as a service. */
  public static DeviceCheck of(Device device) {
    return of(device.name()).with(device);
  }

  /** Starts a check of a device on the test class path, such as {@code cpu} or {@code ipu-sim}. */
  public static DeviceCheck of(String deviceName) {
    return new DeviceCheck(
        deviceName, List.of(), List.of(), Options.NONE, OptionalDouble.empty(), "");
  }

  /**
   * Adds extensions, ranked above those on the class path. Transforms among them are applied in
   * this order before lowering. Beside them only {@code Decompose} runs, if it is installed.
   */
  public DeviceCheck with(Extension... more) {
    List<Extension> all = Stream.concat(extensions.stream(), Stream.of(more)).toList();
    return new DeviceCheck(device, all, kernels, options, tolerance, graphText);
  }

  /**
   * Adds a {@code CpuKernel} or a {@code TileKernel}, ranked above all others. A check then fails
   * if the device never uses it, so that a fall-back cannot pass in its place.
   */
  public DeviceCheck using(DeviceKernel kernel) {
    List<DeviceKernel> all = Stream.concat(kernels.stream(), Stream.of(kernel)).toList();
    return new DeviceCheck(device, extensions, all, options, tolerance, graphText);
  }

  /** Sets a session option, such as {@code threads} or {@code tilesPerIpu}. */
  public DeviceCheck withOption(String name, String value) {
    Options changed = options.with(name, value);
    return new DeviceCheck(device, extensions, kernels, changed, tolerance, graphText);
  }

  /** Sets the relative error that floats may have. For {@code float32} it is otherwise 1e-4. */
  public DeviceCheck withTolerance(double relative) {
    if (!(relative >= 0)) {
      throw new IllegalArgumentException("a tolerance is 0 or more, not " + relative);
    }
    OptionalDouble given = OptionalDouble.of(relative);
    return new DeviceCheck(device, extensions, kernels, options, given, graphText);
  }

  /** Gives the graph, in the text form. */
  public DeviceCheck on(String text) {
    return new DeviceCheck(device, extensions, kernels, options, tolerance, text);
  }

  /**
   * Runs the graph twice on seeded random inputs, and compares outputs and state with the
   * reference's. No run may write to an input or a constant, or give a result that shares memory.
   *
   * <p>Each open dimension in turn takes sizes from 0 to 20,011, most of them just beside a power
   * of two. Dimensions of one name have one size. Sizes that the ops refuse are left out.
   */
  public DeviceCheck agreesWithReference() {
    return agreesWithReference(Map.of());
  }

  /** Does as {@link #agreesWithReference()}, with this data for some of the inputs. */
  public DeviceCheck agreesWithReference(Map<String, Tensor> inputs) {
    List<KernelSpy> spies = kernels.stream().map(KernelSpy::new).toList();
    Bench.Setup setup = setup(spies);
    Graph graph = graph(setup);
    Samples samples = new Samples(graph, inputs);
    List<InvalidModelException> refusals = new ArrayList<>();
    List<Map<String, Long>> allSizes = samples.awkwardSizes();
    for (Map<String, Long> sizes : allSizes) {
      Random random = new Random(SEED);
      Map<String, Tensor> fed = samples.draw(sizes, random);
      try {
        Bench.requireValid(setup, graph, fed);
      } catch (InvalidModelException e) {
        refusals.add(e);
        continue;
      }
      try (Bench bench = new Bench(setup)) {
        Trial trial = bench.lower(graph, fed);
        trial.run(fed);
        trial.run(samples.draw(sizes, random));
        trial.requireState("after two runs");
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "device %s, with %s: %s".formatted(device, typesOf(fed), describe(e)), e);
      }
    }
    if (refusals.size() == allSizes.size()) {
      throw new AssertionError(
          "the reference refuses the graph: " + refusals.getFirst().getMessage(),
          refusals.getFirst());
    }
    spies.forEach(spy -> spy.requireUsedBy(device));
    return this;
  }

  /** Checks that the device declines the graph, with a message that has the text. */
  public DeviceCheck isUnsupported(String fragment) {
    Bench.Setup setup = setup(kernels.stream().map(KernelSpy::new).toList());
    Graph graph = graph(setup);
    Map<String, Tensor> fed = new Samples(graph, Map.of()).draw(new Random(SEED));
    Bench.requireValid(setup, graph, fed);
    try (Bench bench = new Bench(setup)) {
      bench.lower(graph, fed).run(fed);
    } catch (UnsupportedModelException e) {
      if (!String.valueOf(e.getMessage()).contains(fragment)) {
        throw new AssertionError("expected '" + fragment + "' in: " + e.getMessage(), e);
      }
      return this;
    } catch (RuntimeException e) {
      throw new AssertionError("expected an UnsupportedModelException, but it " + describe(e), e);
    }
    throw new AssertionError("device " + device + " ran the graph, and did not decline it");
  }

  /**
   * Runs the built-in cases, which hold a device to the contracts of {@code Plan} and {@code
   * Backend}, and reports all that are wrong at once. A device may decline a case by throwing
   * {@link UnsupportedModelException}. Benday's ops must be on the test class path.
   */
  public Conformance conforms() {
    List<KernelSpy> spies = kernels.stream().map(KernelSpy::new).toList();
    Conformance outcome = Conformance.of(with(new Tripwire()).setup(spies));
    spies.forEach(spy -> spy.requireUsedBy(device));
    return outcome;
  }

  static String describe(Throwable failure) {
    return switch (failure) {
      case UnsupportedModelException _ -> "unsupported: " + failure.getMessage();
      case AssertionError _ -> String.valueOf(failure.getMessage());
      case BendayException _ -> "failed: " + failure.getMessage();
      default -> "threw " + failure;
    };
  }

  private Graph graph(Bench.Setup setup) {
    if (graphText.isBlank()) {
      throw new IllegalStateException("give a graph with on() first");
    }
    Graph graph = GraphText.parse(graphText);
    if (graph.outputs().isEmpty() && graph.updates().isEmpty()) {
      throw new IllegalArgumentException("the graph has nothing to compare; add 'output NAME'");
    }
    Installed.require(graph, setup.ops());
    return graph;
  }

  private Bench.Setup setup(List<KernelSpy> spies) {
    Registry registry = Installed.OPS.registry();
    for (Extension extension : extensions) {
      registry = registry.with(extension);
    }
    for (KernelSpy spy : spies) {
      registry = spy.addTo(registry);
    }
    List<Transform> transforms = new ArrayList<>();
    registry.find(Transform.class, "Decompose").ifPresent(transforms::add);
    for (Extension extension : extensions) {
      if (extension instanceof Transform transform) {
        transforms.add(transform);
      }
    }
    return new Bench.Setup(find(registry), new OpCatalog(registry), options, transforms, tolerance);
  }

  private Device find(Registry registry) {
    return registry
        .find(Device.class, device)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no device '%s' is on the test class path, which has %s"
                        .formatted(
                            device,
                            registry.winners(Device.class).stream().map(Device::name).toList())));
  }

  private static String typesOf(Map<String, Tensor> fed) {
    return fed.isEmpty()
        ? "no inputs"
        : fed.entrySet().stream()
            .map(input -> input.getKey() + " " + input.getValue().type())
            .collect(Collectors.joining(", "));
  }
}
