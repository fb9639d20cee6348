package io.benday.ir;

import java.util.Arrays;

/** A binary heap of numbers, by a key and then by the number. Unlike the JDK's, it does not box. */
final class TaskQueue {
  private long[] heap = new long[16];
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  /** Neither may be negative. */
  void add(int key, int number) {
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, 2 * size);
    }
    long entry = ((long) key << Integer.SIZE) | number;
    int hole = size++;
    for (; hole > 0 && heap[(hole - 1) / 2] > entry; hole = (hole - 1) / 2) {
      heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = entry;
  }

  int remove() {
    long first = heap[0];
    long entry = heap[--size];
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && heap[child + 1] < heap[child]) {
        child++;
      }
      if (heap[child] >= entry) {
        break;
      }
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = entry;
    return (int) first;
  }
}
