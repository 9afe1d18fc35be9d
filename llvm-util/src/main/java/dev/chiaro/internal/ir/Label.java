package dev.chiaro.internal.ir;

/** Names a construct or function body to the jumps inside it. Its id counts with the registers'. */
public record Label(int id) {}
