package io.benday.devices.ipusim.lowering;

import io.benday.tensor.Tensor;
import io.benday.tile.Host;
import io.benday.tile.Program;
import io.benday.tile.TileTensor;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** The host's side of a plan's streams and calls. Each method returns the step that asks for it. */
public final class HostWork {
  private final UniqueNames<Function<HostMemory, Tensor>> senders = new UniqueNames<>();
  private final UniqueNames<BiConsumer<HostMemory, Tensor>> receivers = new UniqueNames<>();
  private final UniqueNames<Consumer<HostMemory>> calls = new UniqueNames<>();

  Program send(String name, Function<HostMemory, Tensor> sender, TileTensor destination) {
    return Program.fromHost(senders.add(name, sender), destination);
  }

  Program receive(String name, TileTensor source, BiConsumer<HostMemory, Tensor> receiver) {
    return Program.toHost(source, receivers.add(name, receiver));
  }

  Program call(String name, Consumer<HostMemory> work) {
    return Program.callHost(calls.add(name, work));
  }

  /** Returns the host of one run, which tells a watcher the labels of each step before it runs. */
  public Host over(HostMemory memory, Consumer<List<String>> watcher) {
    return new Host() {
      @Override
      public Tensor send(String stream) {
        return senders.get(stream).apply(memory);
      }

      @Override
      public void receive(String stream, Tensor data) {
        receivers.get(stream).accept(memory, data);
      }

      @Override
      public void call(String name) {
        calls.get(name).accept(memory);
      }

      @Override
      public void beforeStep(List<String> labels) {
        watcher.accept(labels);
      }
    };
  }
}
