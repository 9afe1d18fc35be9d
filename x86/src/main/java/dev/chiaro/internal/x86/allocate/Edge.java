package dev.chiaro.internal.x86.allocate;

/**
 * A jump, and what the registers held there.
 *
 * @param from the block that the jump ends
 * @param moves the block that takes its moves, which for a conditional jump lies out of line
 */
record Edge(MachineStep.Jump jump, Assignment before, Block from, Block moves) {}
