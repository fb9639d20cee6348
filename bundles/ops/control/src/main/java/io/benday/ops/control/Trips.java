package io.benday.ops.control;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.op.Invocation;
import io.benday.op.Known;
import io.benday.op.Subgraph;
import io.benday.plugin.Option;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Runs a Loop's trips. */
final class Trips {
  /** How long one run of one loop may take; 0 for no limit. */
  static final Option<Long> MAX_SECONDS = Option.integer("maxLoopSeconds", 120, 0);

  private Trips() {}

  /** Returns the last carried values, then the scan outputs. */
  static List<Datum> run(Invocation call) {
    LoopForm loop = new LoopForm(call);
    List<Datum> carried = loop.carriedInputs().mapToObj(call::datum).toList();
    long most = loop.starts() ? loop.mostTrips() : 0;
    if (most == 0) {
      return ControlOp.joined(carried, emptyScans(call, loop, carried));
    }

    Subgraph body = call.subgraph(LoopForm.BODY);
    List<SliceStack> stacks = IntStream.range(0, loop.scanned()).mapToObj(SliceStack::new).toList();
    Shape tripShape = loop.shapeOf(LoopForm.TRIPS);
    Tensor goOn = loop.goOn();
    long seconds = call.options().get(MAX_SECONDS);
    long start = System.nanoTime();
    for (long trip = 0; trip < most; trip++) {
      call.checkCancelled();
      if (seconds > 0 && System.nanoTime() - start > TimeUnit.SECONDS.toNanos(seconds)) {
        throw new InvalidInputException(
            "it has not ended after %d s and %d trips; if it should run longer, raise the option %s, or set that to 0 for no limit"
                .formatted(seconds, trip, MAX_SECONDS.name()));
      }
      Tensor number = Tensor.of(new long[] {trip}).reshape(tripShape);
      List<Datum> results = body.run(ControlOp.joined(List.of(number, goOn), carried));
      carried = loop.carriedOf(results);
      List<Datum> slices = loop.scannedOf(results);
      for (int scan = 0; scan < stacks.size(); scan++) {
        stacks.get(scan).add(slices.get(scan));
      }
      if (loop.heedsCondition() && !holds(results.getFirst())) {
        break;
      }
    }
    return ControlOp.joined(carried, stacks.stream().map(SliceStack::toTensor).toList());
  }

  private static boolean holds(Datum condition) {
    ControlOp.requireSingle(condition.type(), DataType.BOOL, "body's condition");
    return ((Tensor) condition).getBoolean(0);
  }

  /** Without a trip, the slices have the shapes that a first trip would have given them. */
  private static List<Tensor> emptyScans(Invocation call, LoopForm loop, List<Datum> carried) {
    if (loop.scanned() == 0) {
      return List.of();
    }
    List<Known> captured = new ArrayList<>();
    List<Datum> data = call.captured();
    for (Known known : ControlOp.captured(call)) {
      captured.add(new Known(data.get(captured.size()).type(), known.data()));
    }
    List<Known> slices =
        loop.scannedOf(
            call.ops()
                .infer(
                    loop.body(),
                    loop.parameters(carried.stream().map(Datum::type).toList(), captured)));
    List<Tensor> scans = new ArrayList<>();
    for (Graph.Output output : loop.scannedOf(loop.body().outputs())) {
      scans.add(SliceStack.empty(slices.get(scans.size()).type(), output));
    }
    return scans;
  }
}
