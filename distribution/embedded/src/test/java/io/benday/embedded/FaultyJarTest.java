package io.benday.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.benday.error.InvalidInputException;
import io.benday.session.InferenceSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class FaultyJarTest extends Hosted {
  private static final byte[] CLASS_FOR_JAVA_99 = {-54, -2, -70, -66, 0, 0, 0, (byte) (99 + 44)};

  /** Returns faulty builds of version 9, by what their refusal must say. */
  private static Map<String, Jar> faulty() {
    return Map.of(
        "package com.example.absent, which no installed bundle provides",
        Jar.scale(9).importing("io.benday.op,com.example.absent"),
        "package io.benday.op at version 7.0.0 or later but below 8.0.0, and version 1.",
        Jar.scale(9).importing("io.benday.op;version=\"[7,8)\""),
        "compiled for Java 99",
        Jar.scale(9).holding("com/example/New.class", CLASS_FOR_JAVA_99),
        "compiled for Java 98",
        Jar.scale(9)
            .with("Require-Capability", "osgi.ee;filter:=\"(&(osgi.ee=JavaSE)(version=98))\""),
        "trouble in the activator",
        Jar.scale(9).failingIn("activator"),
        "trouble in the constructor",
        Jar.scale(9).failingIn("constructor"),
        "trouble in the id",
        Jar.scale(9).failingIn("id"),
        "its own copy of Benday's classes",
        Jar.scale(9).holding("io/benday/plugin/Extension.class", new byte[0]),
        "it is a fragment",
        Jar.scale(9).with("Fragment-Host", "com.example.library"),
        "the framework refused it",
        Jar.scale(9).importing("io.benday.op,io.benday.op"));
  }

  @Test
  void whatIsNoWholeBundleIsRefusedByItsPath() throws Exception {
    byte[] whole = Jar.scale(1).bytes();
    byte[] hollow = whole.clone();
    Arrays.fill(hollow, whole.length / 2, whole.length / 2 + 100, (byte) 0);

    assertRefused(folder.resolve("absent.jar"), "no such file");
    assertRefused(folder, "a folder");
    assertRefused(Files.writeString(folder.resolve("text.jar"), "hello"), "not a jar");
    assertRefused(write(new Jar()), "not an OSGi bundle");
    assertRefused(write(Jar.scale(1).with("Bundle-Version", "one")), "version 'one'");
    assertRefused(Files.write(folder.resolve("hollow.jar"), hollow), "damaged");
    for (int length = 0; length < whole.length; length += 97) {
      assertRefused(
          Files.write(folder.resolve("cut.jar"), Arrays.copyOf(whole, length)), "cut short");
    }
  }

  @Test
  void aFaultyBundleIsNamedAndLeavesNothing() throws Exception {
    for (Map.Entry<String, Jar> fault : faulty().entrySet()) {
      assertRefused(write(fault.getValue()), "bundle com.example.scale 9.0.0", fault.getKey());
      assertThat(thirdParties()).isEmpty();
      assertThat(host.benday().registry().faults()).isEmpty();
    }
  }

  @Test
  void aConstructorThatFailsAfterItsActivatorIsNamedAndRolledBack() throws Exception {
    install(Jar.scale(2));
    Jar late = Jar.scale(3).with("Bundle-Activator", Scale.Activator.class.getName());

    assertRefused(
        write(late.failingIn("constructor")), "trouble in the constructor", "2.0.0, stays");
    assertThat(factor()).isEqualTo(2);
  }

  @Test
  void aFaultyUpdateFailsNoRun() throws Exception {
    install(Jar.scale(2));
    AtomicBoolean isOver = new AtomicBoolean();
    try (InferenceSession session = host.benday().inference(MODEL)) {
      CompletableFuture<Void> running =
          CompletableFuture.runAsync(
              () -> {
                do {
                  assertThat(factorIn(session)).isEqualTo(2);
                } while (!isOver.get());
              });
      try {
        for (Map.Entry<String, Jar> fault : faulty().entrySet()) {
          assertRefused(write(fault.getValue()), fault.getKey());
          assertThat(thirdParties()).containsExactly("com.example.scale 2.0.0");
          assertThat(factor()).isEqualTo(2);
        }
      } finally {
        isOver.set(true);
        running.join();
      }
    }
  }

  @Test
  void oneFaultyJarUndoesThoseThatCameWithIt() throws Exception {
    install(Jar.scale(2));
    plugins.stop(Jar.SCALE);
    Jar failing =
        Jar.scale(4).with("Bundle-SymbolicName", "com.example.bad").failingIn("activator");
    List<Path> jars = List.of(write(Jar.scale(3)), write(Jar.library(1)), write(failing));

    assertThatThrownBy(() -> plugins.installAll(jars)).hasMessageContaining("com.example.bad");

    assertThat(thirdParties()).containsExactly("com.example.scale 2.0.0");
    assertThat(host.benday().unsupported(MODEL)).hasSize(1);
    plugins.start(Jar.SCALE);
    assertThat(factor()).isEqualTo(2);
  }

  @Test
  void aRefusalKeepsThePluginsStackTraceButNoneOfItsClasses() {
    for (String place : List.of("activator", "constructor")) {
      Throwable refusal = catchThrowable(() -> install(Jar.scale(1).failingIn(place)));

      assertThat(refusal).hasStackTraceContaining("at " + Scale.class.getName());
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        assertThat(cause.getClass().getClassLoader()).isSameAs(getClass().getClassLoader());
      }
    }
  }

  private void assertRefused(Path jar, String... fragments) {
    assertThatThrownBy(() -> plugins.install(jar))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(jar.toString())
        .hasMessageContainingAll(fragments);
  }
}
