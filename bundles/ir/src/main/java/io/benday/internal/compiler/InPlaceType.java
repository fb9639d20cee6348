package io.benday.internal.compiler;

import io.benday.ir.InPlace;
import io.benday.ir.OpId;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one of PopART's in-place types, such as {@code ai.graphcore::AddLhsInplace}, stands for: an
 * ordinary op, and a mark on its node.
 */
public record InPlaceType(OpId op, InPlace form) {
  private static final Pattern NAME = Pattern.compile("(.+?)(Lhs|Rhs)?Inplace");

  /** The in-place forms of all other ops are of ONNX's own. */
  private static final Set<String> OF_GRAPHCORE =
      words(
          "Atan2 Detach DynamicAdd DynamicSlice DynamicUpdate DynamicZero Expm1 Gelu GeluErf"
              + " HostLoad IncrementMod Log1p NearbyInt RemoteLoad Restore Reverse Scale ScaledAdd"
              + " Subsample Swish");

  private static final Set<String> VIEWS =
      words(
          "Concat Detach Expand Flatten Identity Pad Reshape Reverse Slice Squeeze Subsample"
              + " Transpose Unsqueeze");

  /**
   * Returns what an op stands for, or nothing if it is no in-place type.
   *
   * @param onnxOpset the opset that a standard op is to follow
   */
  public static Optional<InPlaceType> of(OpId named, int onnxOpset) {
    if (!named.domain().equals(OpId.GRAPHCORE)) {
      return Optional.empty();
    }
    Matcher name = NAME.matcher(named.type());
    if (!name.matches()) {
      return Optional.empty();
    }
    String type = name.group(1);
    OpId op =
        OF_GRAPHCORE.contains(type)
            ? new OpId(OpId.GRAPHCORE, type, named.version())
            : new OpId(OpId.ONNX, type, onnxOpset);
    // Restore's first input is the stash, and its second the tensor that it brings back.
    int overwritten = "Rhs".equals(name.group(2)) || type.equals("Restore") ? 1 : 0;
    InPlace form =
        VIEWS.contains(type)
            ? InPlace.view(named.type())
            : InPlace.overwriting(named.type(), overwritten);
    return Optional.of(new InPlaceType(op, form));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
