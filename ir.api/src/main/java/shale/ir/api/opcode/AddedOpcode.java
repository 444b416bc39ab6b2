package shale.ir.api.opcode;

/** An opcode that a plug-in declared. */
record AddedOpcode(String mnemonic, String description, Semantics semantics) implements Opcode {
    @Override
    public String toString() {
        return mnemonic;
    }
}
