package io.benday.devices.cpu.loops;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.benday.internal.plugin.Log;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Chooses, once, between the vector loops and their scalar twins. */
public final class Simd {
  private static final boolean VECTORS = chooseVectors();

  // Constants, so that the JIT knows the class behind each call.
  public static final Tiles TILES = VECTORS ? VectorTiles.create() : new Tiles();
  public static final Copies COPIES = VECTORS ? VectorCopies.create() : new Copies();
  public static final Windows WINDOWS = VECTORS ? VectorWindows.create() : new Windows();
  public static final Maps MAPS = VECTORS ? VectorMaps.create() : new Maps();
  public static final Rows ROWS = VECTORS ? VectorRows.create() : new Rows();

  private Simd() {}

  public static boolean usesVectors() {
    return VECTORS;
  }

  /**
   * Rounds once, as the vector loops do. Without them it rounds twice: FMA may then be emulated.
   */
  static float multiplyAdd(float x, float y, float z) {
    return VECTORS ? Math.fma(x, y, z) : x * y + z;
  }

  /** Takes the coefficients from the constant one up. */
  static float polynomial(float x, float[] coefficients) {
    float sum = coefficients[coefficients.length - 1];
    for (int power = coefficients.length - 2; power >= 0; power--) {
      sum = multiplyAdd(sum, x, coefficients[power]);
    }
    return sum;
  }

  private static boolean chooseVectors() {
    Optional<String> obstacle = obstacle();
    obstacle.ifPresent(
        cause ->
            Log.of(Simd.class)
                .warn("The cpu device runs scalar loops, several times slower, as " + cause + "."));
    return obstacle.isEmpty();
  }

  private static Optional<String> obstacle() {
    try {
      Class.forName("jdk.incubator.vector.FloatVector", false, Simd.class.getClassLoader());
    } catch (ClassNotFoundException _) {
      return Optional.of("the JVM was started without --add-modules jdk.incubator.vector");
    }
    if (Lanes.LANES < 4) {
      return Optional.of("this CPU, or the JVM's flags, give no vectors of 128 bits");
    }
    try {
      return HotSpot.obstacle();
    } catch (LinkageError | IllegalArgumentException _) {
      return Optional.empty(); // This JVM does not say; it has the module, so trust it.
    }
  }

  /** A class of its own, since a trimmed JDK may lack the management modules. */
  private static final class HotSpot {
    static Optional<String> obstacle() {
      HotSpotDiagnosticMXBean vm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      if (!vm.getVMOption("UseCompiler").getValue().equals("true")
          || !vm.getVMOption("TieredStopAtLevel").getValue().equals("4")) {
        return Optional.of("the C2 compiler is off; drop -Xint and -XX:TieredStopAtLevel");
      }
      if (!vm.getVMOption("UseFMA").getValue().equals("true")) {
        return Optional.of("this CPU, or the JVM's flags, give no fused multiply-add");
      }
      return Optional.empty();
    }
  }
}
