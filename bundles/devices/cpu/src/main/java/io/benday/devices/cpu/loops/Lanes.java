package io.benday.devices.cpu.loops;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The machine's vector width. The JIT makes vector instructions only from a constant species. */
final class Lanes {
  static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  /** Whether a load or store of some lanes is as cheap as a whole one, as it is with AVX-512. */
  static final boolean MASKS = LANES >= 16;

  static final int REGISTERS = MASKS || "aarch64".equals(System.getProperty("os.arch")) ? 32 : 16;

  private Lanes() {}
}
