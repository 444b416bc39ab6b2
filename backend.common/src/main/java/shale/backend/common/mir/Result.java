package shale.backend.common.mir;

/** What an instruction writes. */
public sealed interface Result extends Operand permits Value, Register {
    RegisterFile file();

    default int fileIndex() {
        return file().index();
    }

    /** Its size in units of its file. */
    int size();

    @Override
    default int bits() {
        return size() * file().unitBits();
    }
}
