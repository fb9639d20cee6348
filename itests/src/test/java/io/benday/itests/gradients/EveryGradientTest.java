package io.benday.itests.gradients;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.OpId;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.pass.Transform;
import io.benday.plugin.Registry;
import io.benday.testkit.OpCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Holds every installed op to its gradient. An op with a rule or a decomposition needs a sample,
 * which goes through the Autodiff transform and is compared with central differences in float64.
 * Any other op needs a reason. Both are given by the subclasses of {@link Samples} in this package.
 */
class EveryGradientTest {
  private static final Registry REGISTRY =
      Registry.discover(EveryGradientTest.class.getClassLoader());
  private static final OpCatalog OPS = new OpCatalog(REGISTRY);

  private final List<OpCheck> samples = new ArrayList<>();
  private final Map<String, String> reasons = new HashMap<>();

  EveryGradientTest() throws ReflectiveOperationException {
    for (Class<?> type :
        ReflectionSupport.findAllClassesInPackage(
            Samples.class.getPackageName(),
            found -> found.getSuperclass() == Samples.class,
            _ -> true)) {
      Samples family = (Samples) type.getDeclaredConstructor().newInstance();
      samples.addAll(family.samples);
      reasons.putAll(family.reasons);
    }
  }

  @TestFactory
  Stream<DynamicTest> everyOpHasACorrectGradientOrAReasonToHaveNone() {
    assertThat(REGISTRY.all(OpDefinition.class)).isNotEmpty();
    return REGISTRY.all(OpDefinition.class).stream()
        .map(op -> DynamicTest.dynamicTest(op.id().toString(), () -> check(op)));
  }

  private void check(OpDefinition op) {
    List<OpCheck> own =
        samples.stream().filter(sample -> OPS.find(sample.op()).orElseThrow().equals(op)).toList();
    if (reasons.containsKey(op.name()) || isMadeAfterDifferentiation(op)) {
      assertThat(own).as("samples of %s, which is said to have no gradient", op.id()).isEmpty();
      return;
    }
    assertThat(hasGradient(op))
        .as("%s needs a gradient, a decomposition, or a reason to have neither", op.id())
        .isTrue();
    assertThat(own).as("%s needs a sample", op.id()).isNotEmpty();
    Transform autodiff = REGISTRY.find(Transform.class, "Autodiff").orElseThrow();
    for (int index = 0; index < own.size(); index++) {
      try {
        own.get(index).hasCorrectGradientUnder(autodiff);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("sample " + index + " of " + op.id() + ": " + e.getMessage(), e);
      }
    }
  }

  private static boolean hasGradient(OpDefinition op) {
    return op instanceof Differentiable || op instanceof Decomposable;
  }

  /**
   * Nothing differentiates the ops that gradient rules emit, nor those that a device fuses nodes
   * into. The former are checked by the samples of the ops whose rules emit them.
   */
  private boolean isMadeAfterDifferentiation(OpDefinition op) {
    boolean gradientOp = op.id().domain().equals(OpId.BENDAY) && op.id().type().endsWith("Grad");
    boolean deviceOp = op.getClass().getPackageName().startsWith("io.benday.devices.");
    return (gradientOp || deviceOp)
        && samples.stream().noneMatch(sample -> sample.op().isSameOp(op.id()));
  }

  @Test
  void everyReasonIsForAnInstalledOp() {
    assertThat(REGISTRY.all(OpDefinition.class).stream().map(OpDefinition::name))
        .containsAll(reasons.keySet());
  }
}
