package io.benday.devices.cpu.ops;

import io.benday.devices.cpu.loops.Primitive;
import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * The function that a fused product applies to its result: a clamp, or a curve.
 *
 * @param curve one of the two forms of Gelu, or null
 */
public record Activation(float low, float high, @Nullable Primitive curve) {
  public static final Activation NONE = clamp(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);

  public static Activation clamp(float low, float high) {
    return new Activation(low, high, null);
  }

  /** Takes the value of Gelu's {@code approximate} attribute. */
  public static Activation gelu(String approximate) {
    return new Activation(
        NONE.low, NONE.high, approximate.equals("tanh") ? Primitive.GELU_TANH : Primitive.GELU);
  }

  /** Reads the attributes that {@link #attributes} writes. */
  public static Activation of(Attributes attributes) {
    return attributes.has("gelu")
        ? gelu(attributes.getString("gelu"))
        : clamp(attributes.getFloat("low", NONE.low), attributes.getFloat("high", NONE.high));
  }

  public Attributes attributes() {
    if (curve != null) {
      return Attributes.NONE.with("gelu", approximate());
    }
    return equals(NONE) ? Attributes.NONE : Attributes.NONE.with("low", low).with("high", high);
  }

  Value spell(Emitter emitter, Value x) {
    if (curve != null) {
      return emitter.op("Gelu", x).with("approximate", approximate()).output();
    }
    return equals(NONE)
        ? x
        : emitter.apply("Clip", x, emitter.scalarLike(x, low), emitter.scalarLike(x, high));
  }

  private String approximate() {
    return curve == Primitive.GELU_TANH ? "tanh" : "none";
  }
}
