package dev.chiaro.internal.x86.allocate;

import dev.chiaro.internal.x86.encode.Memory;
import dev.chiaro.internal.x86.encode.Registers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves that take place at once: each reads what was there before any of them. */
final class ParallelMoves {
  private static final class Move {
    final Temp value;
    final int toRegister;
    final @Nullable Memory toSlot;
    int fromRegister;

    /** Null for a register, and for a value that can always be had. */
    @Nullable Memory fromSlot;

    boolean isDone;

    Move(Temp value, int fromRegister, int toRegister, @Nullable Memory toSlot) {
      this.value = value;
      this.fromRegister = fromRegister;
      this.toRegister = toRegister;
      this.toSlot = toSlot;
      fromSlot = fromRegister == Registers.NONE && !value.isFixed ? value.home : null;
    }

    int source() {
      return place(fromRegister, fromSlot);
    }

    int target() {
      return place(toRegister, toSlot);
    }

    /** A slot is known by its offset, and a register by a negative number. */
    private static int place(int register, @Nullable Memory slot) {
      return slot != null ? slot.offset() : -2 - register;
    }
  }

  private final Transfers transfers;
  private final FrameSlots frame;
  private final List<Move> moves = new ArrayList<>();

  /** Where a value waits while its cycle is resolved, and where a borrowed register's does. */
  private @Nullable Memory waiting;

  private @Nullable Memory borrowed;

  /** The registers that were written without being asked for. */
  long spares;

  ParallelMoves(Transfers transfers, FrameSlots frame) {
    this.transfers = transfers;
    this.frame = frame;
  }

  /** {@code from} is a register, or none for the value's home. */
  void toRegister(Temp value, int from, int to) {
    add(new Move(value, from, to, null));
  }

  void toSlot(Temp value, int from, Memory to) {
    add(new Move(value, from, Registers.NONE, to));
  }

  private void add(Move move) {
    if (move.source() != move.target()) {
      moves.add(move);
    }
  }

  /** Writes the moves and forgets them. It changes no other register of the set. */
  void write(long inUse) {
    if (moves.isEmpty()) {
      return;
    }
    Map<Integer, List<Move>> readers = new HashMap<>();
    Map<Integer, Move> writers = new HashMap<>();
    for (Move move : moves) {
      readers.computeIfAbsent(move.source(), _ -> new ArrayList<>(2)).add(move);
      writers.put(move.target(), move);
    }
    for (Move move : moves) {
      writeChain(move, readers, writers, inUse);
    }
    // Only cycles are left, in which each place has one reader.
    for (Move move : moves) {
      if (!move.isDone) {
        if (waiting == null) {
          waiting = frame.fresh(Temp.Kind.ZMM.bytes);
        }
        Move writer = Objects.requireNonNull(writers.get(move.source()));
        readers.remove(move.source());
        copy(move, Registers.NONE, waiting, inUse);
        move.fromRegister = Registers.NONE;
        move.fromSlot = waiting;
        writeChain(writer, readers, writers, inUse);
      }
    }
    moves.clear();
  }

  /** Writes a move if its target is free, and then those that this frees in turn. */
  private void writeChain(
      Move first, Map<Integer, List<Move>> readers, Map<Integer, Move> writers, long inUse) {
    for (Move move = first; move != null && !move.isDone; move = writers.get(move.source())) {
      for (Move reader : readers.getOrDefault(move.target(), List.of())) {
        if (!reader.isDone) {
          return;
        }
      }
      copy(move, move.toRegister, move.toSlot, inUse);
      move.isDone = true;
    }
  }

  private void copy(Move move, int register, @Nullable Memory slot, long inUse) {
    Temp.Kind kind = move.value.kind;
    if (slot == null) {
      read(move, register);
    } else if (move.fromRegister != Registers.NONE) {
      transfers.store(kind, slot, move.fromRegister);
    } else if (kind.bytes == Integer.BYTES) {
      read(move, Registers.SCRATCH);
      transfers.store(kind, slot, Registers.SCRATCH);
    } else if ((kind.registers() & ~inUse) != 0) {
      int spare = Long.numberOfTrailingZeros(kind.registers() & ~inUse);
      spares |= 1L << spare;
      read(move, spare);
      transfers.store(kind, slot, spare);
    } else {
      // Only the widest vectors of a program cross a jump or a call, so this saves all of it.
      if (borrowed == null) {
        borrowed = frame.fresh(kind.bytes);
      }
      transfers.store(kind, borrowed, Registers.VECTOR0);
      read(move, Registers.VECTOR0);
      transfers.store(kind, slot, Registers.VECTOR0);
      transfers.load(kind, Registers.VECTOR0, borrowed);
    }
  }

  private void read(Move move, int register) {
    if (move.fromRegister != Registers.NONE) {
      transfers.move(move.value.kind, register, move.fromRegister);
    } else if (move.fromSlot != null) {
      transfers.load(move.value.kind, register, move.fromSlot);
    } else {
      transfers.fetch(move.value, register);
    }
  }
}
