package io.benday.itests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.core.domain.JavaModifier.NATIVE;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.PlainKernel;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;
import org.osgi.annotation.versioning.Version;

/** Holds the rules of dependency that docs/architecture.md states. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(generated -> !generated.contains("/onnx/wire/"))
          .importPackages("io.benday");

  private static final String[] IR = {
    "io.benday.tensor..",
    "io.benday.ir..",
    "io.benday.op..",
    "io.benday.pass..",
    "io.benday.device..",
    "io.benday.remote..",
    "io.benday.plugin..",
    "io.benday.error..",
    "io.benday.internal..",
    "io.benday.io.."
  };

  private static final DescribedPredicate<JavaClass> PLUG_INS =
      resideInAnyPackage(
          "io.benday.ops..",
          "io.benday.patterns..",
          "io.benday.transforms..",
          "io.benday.devices..");

  @Test
  void irDependsOnNothingButTheJdkAndLogging() {
    classes()
        .that()
        .resideInAnyPackage(IR)
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(IR)
                .or(
                    resideInAnyPackage(
                        "java..", "org.jspecify..", "org.osgi.annotation..", "org.slf4j.."))
                .or(describe("are primitive", type -> type.getBaseComponentType().isPrimitive())))
        .check(PRODUCT);
  }

  @Test
  void theCoreNamesNoPluginsClass() {
    noClasses()
        .that(DescribedPredicate.not(PLUG_INS))
        .should()
        .dependOnClassesThat(PLUG_INS)
        .check(PRODUCT);
  }

  @Test
  void noPluginNamesAnothersClass() {
    slices()
        .matching("io.benday.(*).(*)..")
        .that(describe("are plug-ins", slice -> slice.stream().allMatch(PLUG_INS)))
        .should()
        .notDependOnEachOther()
        .check(PRODUCT);
  }

  @Test
  void noPluginReachesUpToTheSession() {
    noClasses()
        .that(PLUG_INS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.benday.session..", "io.benday.cli..")
        .check(PRODUCT);
  }

  @Test
  void theCommandLinesPackagesHaveNoCycles() {
    slices().matching("io.benday.cli.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void tileOpsKnowNoNodesAndVerticesCallNoPlainKernel() {
    noClasses()
        .that()
        .resideInAPackage("io.benday.tile..")
        .and()
        .resideOutsideOfPackage("io.benday.tile.lowering")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Graph.class, Node.class, Value.class)
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAnyPackage("io.benday.tile..", "io.benday.devices.ipusim.kernels..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(PlainKernel.class, Evaluator.class)
        .check(PRODUCT);
  }

  @Test
  void onlyTheCpuDeviceUsesTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.benday.devices.cpu..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(PRODUCT);
  }

  @Test
  void thereIsNoUnsafeAndNoNativeCode() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("sun\\..*|jdk\\.internal\\..*|java\\.lang\\.foreign\\.Linker")
        .check(PRODUCT);
    noMethods().should().haveModifier(NATIVE).check(PRODUCT);
  }

  @Test
  void theApiShowsOnlyItselfAndTheJdk() {
    List<JavaClass> api = api();

    assertThat(api).extracting(JavaClass::getSimpleName).contains("InferenceSession", "Onnx");
    assertThat(api)
        .allSatisfy(
            type ->
                assertThat(typesShownBy(type).map(JavaClass::getBaseComponentType))
                    .as(type.getName())
                    .allMatch(
                        shown ->
                            shown.isPrimitive()
                                || shown.getName().startsWith("java.")
                                || api.contains(shown)));
  }

  @Test
  void whatCanBeImplementedSaysWhoMay() {
    assertThat(api())
        .filteredOn(type -> !type.getModifiers().contains(FINAL) && !type.reflect().isSealed())
        .isNotEmpty()
        .allMatch(
            type ->
                type.isAnnotatedWith(ConsumerType.class)
                    != type.isAnnotatedWith(ProviderType.class),
            "is marked as either a consumer's or a provider's type");
  }

  @Test
  void everyExportHasAVersion() {
    assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
        .filteredOn(exported -> exported.isAnnotatedWith(Export.class))
        .isNotEmpty()
        .allMatch(exported -> exported.isAnnotatedWith(Version.class));
  }

  private static List<JavaClass> api() {
    return PRODUCT.stream()
        .filter(type -> type.getPackage().isAnnotatedWith(Version.class))
        .filter(type -> !type.getPackageName().startsWith("io.benday.internal."))
        .filter(
            type ->
                isVisible(type)
                    && type.getEnclosingClass().stream().allMatch(ArchitectureTest::isVisible))
        .toList();
  }

  private static Stream<JavaClass> typesShownBy(JavaClass type) {
    Stream<JavaType> parents =
        Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream());
    return Stream.concat(
        parents.flatMap(parent -> parent.getAllInvolvedRawTypes().stream()),
        type.getMembers().stream()
            .filter(ArchitectureTest::isVisible)
            .map(JavaMember::getAllInvolvedRawTypes)
            .flatMap(types -> types.stream()));
  }

  private static boolean isVisible(HasModifiers element) {
    return element.getModifiers().contains(PUBLIC) || element.getModifiers().contains(PROTECTED);
  }
}
