package shale.backend.common.mir;

/** A name for whichever value was last assigned along its file's path. {@link ProgramBuilder} makes the phis. */
public record Variable(int slot, RegisterClass registerClass) {
    Path path() {
        return registerClass.file().path();
    }
}
