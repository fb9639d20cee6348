package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.Recomputation;
import io.benday.ir.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The attributes in which PopART, and so Benday, stores a node's settings. */
final class SettingsAttributes {
  private static final String IPU = "__ipu_number";
  private static final String STAGE = "__pipeline_stage";
  private static final String PRIORITY = "__schedule_priority";
  private static final String RECOMPUTATION = "__recompute_output_in_backward_pass";
  private static final String FORM_NAMES = "__inplace_op_names";
  private static final String FORM_PRIORITIES = "__inplace_op_priorities";
  private static final String EXCLUDED = "__exclude_patterns";
  private static final Set<String> ALL =
      Set.of(IPU, STAGE, PRIORITY, RECOMPUTATION, FORM_NAMES, FORM_PRIORITIES, EXCLUDED);

  /** In the order of PopART's codes. */
  private static final List<Recomputation> MARKS =
      List.of(Recomputation.UNDEFINED, Recomputation.CHECKPOINT, Recomputation.RECOMPUTE);

  private SettingsAttributes() {}

  static boolean isSetting(String attribute) {
    return ALL.contains(attribute);
  }

  /** Gives the node the stored attributes, those that stand for settings as settings. */
  static void apply(Attributes stored, Node node) {
    Settings settings = node.settings();
    if (stored.has(PRIORITY)) {
      settings = settings.withPriority(number(stored.getFloat(PRIORITY), PRIORITY));
    }
    if (stored.has(IPU)) {
      settings = settings.withIpu(index(stored, IPU, Integer.MAX_VALUE));
    }
    if (stored.has(STAGE)) {
      settings = settings.withStage(index(stored, STAGE, Integer.MAX_VALUE));
    }
    if (stored.has(RECOMPUTATION)) {
      settings =
          settings.withRecomputation(MARKS.get(index(stored, RECOMPUTATION, MARKS.size() - 1)));
    }
    if (stored.has(FORM_NAMES) || stored.has(FORM_PRIORITIES)) {
      settings = settings.withInPlacePreferences(preferences(stored));
    }
    if (stored.has(EXCLUDED)) {
      settings = settings.withExcludedPatterns(Set.copyOf(stored.getStrings(EXCLUDED)));
    }
    Map<String, Attribute> others = new HashMap<>(stored.asMap());
    others.keySet().removeAll(ALL);
    node.setSettings(settings);
    node.setAttributes(Attributes.of(others));
  }

  /** Returns the node's attributes, with one more for each setting that it has. */
  static Attributes toStore(Node node) {
    Settings settings = node.settings();
    Attributes stored = node.attributes();
    if (settings.ipu().isPresent()) {
      stored = stored.with(IPU, settings.ipu().getAsInt());
    }
    if (settings.stage().isPresent()) {
      stored = stored.with(STAGE, settings.stage().getAsInt());
    }
    if (settings.recomputation() != Recomputation.UNDEFINED) {
      stored = stored.with(RECOMPUTATION, MARKS.indexOf(settings.recomputation()));
    }
    Map<String, Double> preferences = settings.inPlacePreferences();
    if (!preferences.isEmpty()) {
      List<Float> priorities = preferences.values().stream().map(Double::floatValue).toList();
      stored =
          stored
              .with(FORM_NAMES, new Attribute.OfStrings(List.copyOf(preferences.keySet())))
              .with(FORM_PRIORITIES, new Attribute.OfFloats(priorities));
    }
    if (!settings.excludedPatterns().isEmpty()) {
      stored =
          stored.with(EXCLUDED, new Attribute.OfStrings(List.copyOf(settings.excludedPatterns())));
    }
    return settings.priority() == 0 ? stored : stored.with(PRIORITY, (float) settings.priority());
  }

  private static Map<String, Double> preferences(Attributes stored) {
    if (stored.has(FORM_NAMES) != stored.has(FORM_PRIORITIES)) {
      throw new InvalidModelException(
          "attributes '%s' and '%s' go together; give both or neither"
              .formatted(FORM_NAMES, FORM_PRIORITIES));
    }
    List<String> names = stored.getStrings(FORM_NAMES);
    List<Float> priorities = stored.getFloats(FORM_PRIORITIES);
    if (names.size() != priorities.size()) {
      throw new InvalidModelException(
          "attribute '%s' has %d entries and '%s' has %d; give one priority for each name"
              .formatted(FORM_NAMES, names.size(), FORM_PRIORITIES, priorities.size()));
    }
    Map<String, Double> preferences = new HashMap<>();
    for (int index = 0; index < names.size(); index++) {
      preferences.put(names.get(index), number(priorities.get(index), FORM_PRIORITIES));
    }
    return preferences;
  }

  private static double number(float stored, String name) {
    if (Float.isNaN(stored)) {
      throw new InvalidModelException("attribute '" + name + "' holds NaN, which has no order");
    }
    return stored;
  }

  private static int index(Attributes stored, String name, int largest) {
    long index = stored.getInt(name);
    if (index < 0 || index > largest) {
      throw new InvalidModelException(
          "attribute '%s' is out of range: %d; it goes from 0 to %d"
              .formatted(name, index, largest));
    }
    return (int) index;
  }
}
