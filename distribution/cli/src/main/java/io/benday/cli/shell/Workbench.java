package io.benday.cli.shell;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Slot;
import io.benday.device.Device;
import io.benday.error.InvalidInputException;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shell's models. Devices and bundles are known by name alone, so that they can leave. */
final class Workbench implements AutoCloseable {
  static final String NAME_HELP = "A loaded model. Default: the one last loaded or named.";

  private final Map<String, LoadedModel> models = new LinkedHashMap<>();
  private @Nullable String current;

  /** Where a model goes that is loaded without {@code --device}. */
  String device = "cpu";

  /** Returns the names of the devices that are installed now, and the bundle of each. */
  static SortedMap<String, Origin> devices(Benday benday) {
    Registry registry = benday.registry();
    List<Device> winners = registry.winners(Device.class);
    SortedMap<String, Origin> devices = new TreeMap<>();
    for (Registry.Entry entry : registry.entries()) {
      if (entry.extension() instanceof Device it && winners.contains(it)) {
        devices.putIfAbsent(it.name(), entry.origin());
      }
    }
    return devices;
  }

  List<LoadedModel> models() {
    return List.copyOf(models.values());
  }

  List<String> names() {
    return List.copyOf(models.keySet());
  }

  Optional<LoadedModel> find(String name) {
    return Optional.ofNullable(models.get(name));
  }

  boolean isCurrent(LoadedModel model) {
    return model.name.equals(current);
  }

  /** Returns the model of that name, which becomes the current one; or else the current one. */
  LoadedModel select(@Nullable String name) {
    require(!models.isEmpty(), "no model is loaded; start with: load MODEL.onnx");
    LoadedModel model = named(name != null ? name : Objects.requireNonNull(current));
    current = model.name;
    return model;
  }

  LoadedModel named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "no model is loaded as '%s'; %s"
                        .formatted(
                            name,
                            models.isEmpty()
                                ? "start with: load MODEL.onnx"
                                : "there are " + Slot.quoted(names()))));
  }

  /** Adds a model, in place of any that has its name. */
  void add(LoadedModel model) {
    find(model.name).ifPresent(LoadedModel::close);
    models.put(model.name, model);
    current = model.name;
  }

  void remove(LoadedModel model) {
    model.close();
    models.remove(model.name);
    if (isCurrent(model)) {
      current = models.isEmpty() ? null : names().getLast();
    }
  }

  @Override
  public void close() {
    models().forEach(this::remove);
  }
}
