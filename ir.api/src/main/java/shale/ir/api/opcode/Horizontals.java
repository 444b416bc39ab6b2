package shale.ir.api.opcode;

import java.util.Arrays;
import java.util.List;

/** The evaluations of opcodes that work across components. */
final class Horizontals {
    private Horizontals() {}

    static long[] gather(Arithmetic math, long[][] operands) {
        long[] result = new long[operands.length];
        Arrays.setAll(result, i -> operands[i][0]);
        return result;
    }

    static long[] dot(Arithmetic math, long[][] operands) {
        long sum = math.multiply(operands[0][0], operands[1][0]);
        for (int i = 1; i < operands[0].length; i++) {
            sum = math.add(sum, math.multiply(operands[0][i], operands[1][i]));
        }
        return new long[] {sum};
    }

    static long[] homogeneousDot(Arithmetic math, long[][] operands) {
        return new long[] {math.add(dot(math, operands)[0], operands[1][3])};
    }

    /** Joins a comparison of each pair of components: all must hold, or any may. */
    static Semantics reduction(Opcode comparison, boolean all) {
        OperandType vector = comparison.operand(0).wide(OperandType.ANY_WIDTH);
        return Semantics.horizontal(List.of(vector, vector), comparison.result().wide(1), (math, operands) -> {
                    for (long holds : comparison.evaluate(math, operands)) {
                        if ((holds != 0) != all) {
                            return new long[] {math.bool(!all)};
                        }
                    }
                    return new long[] {math.bool(all)};
                })
                .is(Property.COMMUTATIVE);
    }

    static long[] cubeFaceIndex(Arithmetic math, long[][] operands) {
        return new long[] {math.round(face(math, operands[0]))};
    }

    static long[] cubeFaceCoordinates(Arithmetic math, long[][] operands) {
        double x = math.real(operands[0][0]);
        double y = math.real(operands[0][1]);
        double z = math.real(operands[0][2]);
        int face = face(math, operands[0]);
        double span = 2 * Math.abs(math.real(operands[0][face / 2]));
        double across = new double[] {-z, z, x, x, x, -x}[face];
        double down = new double[] {-y, -y, z, -z, -y, -y}[face];
        return new long[] {math.round(across / span + 0.5), math.round(down / span + 0.5)};
    }

    /** Faces run +x, -x, +y, -y, +z, -z. In a tie the later axis wins, as in AMD's hardware. */
    private static int face(Arithmetic math, long[] direction) {
        double x = Math.abs(math.real(direction[0]));
        double y = Math.abs(math.real(direction[1]));
        double z = Math.abs(math.real(direction[2]));
        int axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
        return 2 * axis + (math.real(direction[axis]) < 0 ? 1 : 0);
    }
}
