package com.example.roundproducts;

import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Rounds the result of each matrix product and convolution to 16 bits, and widens it again. */
@Component(service = Transform.class)
public final class RoundProducts implements Transform {
  private enum Precision {
    OFF,
    FLOAT16,
    BFLOAT16
  }

  private static final Option<Precision> PRECISION = Option.choice("roundProducts", Precision.OFF);
  private static final List<String> PRODUCTS = List.of("MatMul", "Gemm", "Conv");

  @Override
  public String name() {
    return "RoundProducts";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(PRECISION);
  }

  /** This is the only phase before differentiation that runs just once for a plan. */
  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.PLACE);
  }

  @Override
  public void apply(Compilation compilation) {
    Precision precision = compilation.options().get(PRECISION);
    if (precision == Precision.OFF) {
      return;
    }
    DataType narrow = precision == Precision.FLOAT16 ? DataType.FLOAT16 : DataType.BFLOAT16;
    for (Node node : Scheduler.quickSchedule(compilation.graph())) {
      if (isFloat32Product(node)) {
        Emitter emitter = compilation.emitterFor(node);
        Value product = emitter.op(node.op(), node.inputs()).with(node.attributes()).output();
        Value rounded = emitter.cast(emitter.cast(product, narrow), DataType.FLOAT32);
        emitter.replace(node, List.of(rounded));
      }
    }
  }

  private static boolean isFloat32Product(Node node) {
    return PRODUCTS.stream().anyMatch(node::is)
        && node.output(0).type() instanceof TensorType type
        && type.dataType() == DataType.FLOAT32;
  }
}
