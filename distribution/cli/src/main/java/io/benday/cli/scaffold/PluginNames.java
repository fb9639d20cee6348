package io.benday.cli.scaffold;

import static io.benday.cli.command.Checks.require;

import io.benday.ir.OpId;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a new plug-in's op, package, jar and bundle are called. */
record PluginNames(String name, String domain, String javaPackage) {
  private static final String DOTTED = "[A-Za-z][A-Za-z0-9_]*(\\.[A-Za-z_][A-Za-z0-9_]*)*";
  private static final Set<String> JAVA_KEYWORDS =
      Set.of(
          """
          _ abstract assert boolean break byte case catch char class const continue default do
          double else enum extends false final finally float for goto if implements import
          instanceof int interface long native new null package private protected public return
          short static strictfp super switch synchronized this throw throws transient true try
          void volatile while\
          """
              .split("\\s+"));

  /** Checks the user's flags. Without a package, the domain serves as one. */
  static PluginNames of(String name, String domain, @Nullable String givenPackage) {
    require(
        name.matches("[A-Z][A-Za-z0-9]*"),
        "--name takes a capital letter, then letters and digits, as in HardSwish; not '%s'"
            .formatted(name));
    require(
        domain.matches(DOTTED),
        "--domain takes words joined by dots, as in com.example; not '%s'".formatted(domain));
    require(
        !domain.equals(OpId.ONNX) && !domain.equals(OpId.BENDAY),
        "--domain %s is taken; use one of your own, such as com.example".formatted(domain));
    String javaPackage = givenPackage == null ? domain.toLowerCase(Locale.ROOT) : givenPackage;
    require(
        javaPackage.matches(DOTTED)
            && Arrays.stream(javaPackage.split("\\.")).noneMatch(JAVA_KEYWORDS::contains),
        "'%s' is no Java package; give one with --package, such as com.example"
            .formatted(javaPackage));
    require(
        !javaPackage.matches("(java|io\\.benday)(\\..*)?"),
        "package %s is taken; give one of your own with --package".formatted(javaPackage));
    return new PluginNames(name, domain, javaPackage);
  }

  OpId op() {
    return new OpId(domain, name, 1);
  }

  String packagePath() {
    return javaPackage.replace('.', '/');
  }

  String artifact() {
    return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-").toLowerCase(Locale.ROOT) + "-plugin";
  }

  String bundle() {
    return javaPackage + "." + name.toLowerCase(Locale.ROOT);
  }
}
