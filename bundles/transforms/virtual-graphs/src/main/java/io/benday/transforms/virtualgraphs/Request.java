package io.benday.transforms.virtualgraphs;

import io.benday.internal.compiler.Placement;
import io.benday.pass.Compilation;
import io.benday.plugin.Option;
import io.benday.plugin.Options;

/**
 * What the options ask for.
 *
 * @param ipus 0 where the user does not say
 * @param pipelined false for a graph that always runs alone, whatever the option says
 */
record Request(Mode mode, int ipus, boolean pipelined) {
  enum Mode {
    OFF("Off"),
    MANUAL("Manual"),
    AUTO("Auto");

    private final String spelling;

    Mode(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  static final Option<Mode> MODE = Option.choice("virtualGraphMode", Mode.OFF);
  static final Option<Boolean> PIPELINING = Option.flag("enablePipelining", false);

  static Request of(Compilation compilation) {
    Options options = compilation.options();
    return new Request(
        options.get(MODE),
        Math.clamp(options.get(Placement.IPUS), 0, Integer.MAX_VALUE),
        options.get(PIPELINING) && compilation.pipelineDepth().isPresent());
  }
}
