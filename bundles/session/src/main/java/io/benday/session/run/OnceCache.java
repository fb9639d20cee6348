package io.benday.session.run;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A bounded cache that drops what was used longest ago. Each value is made once, and only those who
 * want the same key wait for it. A failure is not kept, and pushes nothing out.
 */
final class OnceCache<K, V> {
  /** How long a waiting thread goes without noticing that its run was cancelled. */
  private static final long POLL_MILLIS = 10;

  private static final class Slot<V> {
    final ReentrantLock making = new ReentrantLock();
    volatile @Nullable V value;
    volatile long lastUse;
  }

  private final Map<K, Slot<V>> slots = new ConcurrentHashMap<>();
  private final AtomicLong clock = new AtomicLong(1);
  private final long capacity;

  OnceCache(long capacity) {
    this.capacity = capacity;
  }

  /** Returns the value if it is made already, without taking a lock. */
  @Nullable V find(K key) {
    Slot<V> slot = slots.get(key);
    if (slot == null) {
      return null;
    }
    if (slot.lastUse != clock.get()) {
      slot.lastUse = clock.incrementAndGet();
    }
    return slot.value;
  }

  V get(K key, Supplier<V> maker, Runnable cancellationCheck) {
    while (true) {
      V found = find(key);
      if (found != null) {
        return found;
      }
      cancellationCheck.run();
      Slot<V> slot = slots.computeIfAbsent(key, _ -> new Slot<>());
      if (tryLock(slot.making)) {
        try {
          if (slot.value == null && slot.equals(slots.get(key))) {
            return fill(key, slot, maker);
          }
        } finally {
          slot.making.unlock();
        }
      }
    }
  }

  private V fill(K key, Slot<V> slot, Supplier<V> maker) {
    try {
      V made = maker.get();
      slot.lastUse = clock.incrementAndGet();
      slot.value = made;
      evict();
      return made;
    } finally {
      if (slot.value == null) {
        slots.remove(key, slot);
      }
    }
  }

  private synchronized void evict() {
    Map<Long, K> madeByAge = new TreeMap<>(Comparator.reverseOrder());
    slots.forEach(
        (key, slot) -> {
          if (slot.value != null) {
            madeByAge.put(slot.lastUse, key);
          }
        });
    madeByAge.values().stream().skip(capacity).forEach(slots::remove);
  }

  private static boolean tryLock(ReentrantLock lock) {
    try {
      return lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt(); // The cancellation check reports it.
      return false;
    }
  }
}
