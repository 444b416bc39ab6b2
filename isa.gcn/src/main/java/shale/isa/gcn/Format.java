package shale.isa.gcn;

/** The instruction formats, with the fields that each one takes. */
public enum Format {
    SOP1,
    SOP2,
    /** IMMEDIATE is the unsigned 16-bit pattern. The source of s_setreg_imm32_b32 is the literal. */
    SOPK,
    SOPC,
    /** IMMEDIATE is the unsigned 16-bit pattern; a branch counts words from the next instruction. */
    SOPP,
    /** SRC0 base or descriptor, SRC1 optional offset register, IMMEDIATE byte offset (both only on gfx900), GLC. */
    SMEM,
    VOP1,
    /** SRC1 is a VGPR; a mask operand is vcc. v_madmk has the literal as SRC1, v_madak as SRC2. */
    VOP2,
    /** DST is vcc. */
    VOPC,
    /** ABS, NEG, CLAMP, OUTPUT_MODIFIER, OP_SEL. */
    VOP3,
    /** OP_SEL, OP_SEL_HIGH, NEG, NEG_HIGH, CLAMP. For v_mad_mix, NEG_HIGH means absolute value. */
    VOP3P,
    /** Sub-dword addressing of a VOP1, VOP2 or VOPC opcode: the selects, SIGN_EXTEND, ABS, NEG, CLAMP. */
    SDWA,
    /** Cross-lane SRC0 for a VOP1 or VOP2 opcode: DPP_CONTROL, ROW_MASK, BANK_MASK, BOUND_CONTROL, ABS, NEG. */
    DPP,
    /** SRC0 barycentric coordinate, ATTRIBUTE, CHANNEL. For v_interp_mov_f32, IMMEDIATE is 0 (P10), 1 (P20), 2 (P0). */
    VINTRP,
    /** SRC0 address, SRC1 and SRC2 data, IMMEDIATE offset (for two addresses: offset0 | offset1 &lt;&lt; 8). */
    DS,
    /**
     * SRC0 index and offset as INDEXED and OFFSET_ENABLED say, SRC1 data, SRC2 descriptor, SRC3 scalar offset,
     * IMMEDIATE, GLC, SLC. An atomic with GLC has DST equal to SRC1, and without it no DST.
     */
    MUBUF,
    /** As MUBUF, with DATA_FORMAT and NUMBER_FORMAT. */
    MTBUF,
    /** SRC0 address, SRC1 data, SRC2 descriptor, SRC3 sampler, MASK, UNNORMALIZED, ARRAY, GLC, SLC, ADDRESS_COUNT. */
    MIMG,
    /** SRC0 address, SRC1 data, GLC, SLC, and IMMEDIATE on gfx900. An atomic has a DST only with GLC. */
    FLAT,
    /** As FLAT with a signed IMMEDIATE. With the optional SRC2 base, SRC0 is a 32-bit unsigned offset. */
    GLOBAL,
    /** As GLOBAL, with the offset in either SRC0 (vector) or SRC2 (scalar). */
    SCRATCH,
    /** SRC0 to SRC3 as MASK enables them, TARGET, DONE, VALID_MASK, COMPRESSED (data in SRC0 and SRC1). */
    EXPORT;

    public boolean isScalarAlu() {
        return ordinal() <= SOPP.ordinal();
    }

    /** Whether the vector ALU runs it. Interpolation counts. */
    public boolean isVectorAlu() {
        return ordinal() >= VOP1.ordinal() && ordinal() <= VINTRP.ordinal();
    }

    /** Whether it goes through the texture cache and counts in vmcnt. */
    public boolean isVectorMemory() {
        return ordinal() >= MUBUF.ordinal() && ordinal() <= SCRATCH.ordinal();
    }
}
