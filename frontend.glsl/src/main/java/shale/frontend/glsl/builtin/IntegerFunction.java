package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.type.Scalar;

/** The functions on the bits of integers. */
public enum IntegerFunction implements TabledFunction {
    UADD_CARRY("uaddCarry", Form.of("T(T,T,out T)", Scalar.UINT, Feature.INTEGER_FUNCTIONS)),
    USUB_BORROW("usubBorrow", Form.of("T(T,T,out T)", Scalar.UINT, Feature.INTEGER_FUNCTIONS)),
    UMUL_EXTENDED("umulExtended", Form.of("void(T,T,out T,out T)", Scalar.UINT, Feature.INTEGER_FUNCTIONS)),
    IMUL_EXTENDED("imulExtended", Form.of("void(T,T,out T,out T)", Scalar.INT, Feature.INTEGER_FUNCTIONS)),
    BITFIELD_EXTRACT("bitfieldExtract", Form.of("T(T,int,int)", Form.WORDS, Feature.INTEGER_FUNCTIONS)),
    BITFIELD_INSERT("bitfieldInsert", Form.of("T(T,T,int,int)", Form.WORDS, Feature.INTEGER_FUNCTIONS)),
    BITFIELD_REVERSE("bitfieldReverse", Form.of("T(T)", Form.WORDS, Feature.INTEGER_FUNCTIONS)),
    BIT_COUNT("bitCount", Form.of("I(T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS)),
    FIND_LSB("findLSB", Form.of("I(T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS)),
    FIND_MSB("findMSB", Form.of("I(T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS)),
    COUNT_LEADING_ZEROS("countLeadingZeros", Form.of("T(T)", Scalar.UINT, Feature.INTEGER_FUNCTIONS2)),
    COUNT_TRAILING_ZEROS("countTrailingZeros", Form.of("T(T)", Scalar.UINT, Feature.INTEGER_FUNCTIONS2)),
    ABSOLUTE_DIFFERENCE("absoluteDifference", Form.of("Tu(T,T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS2)),
    ADD_SATURATE("addSaturate", Form.of("T(T,T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS2)),
    SUBTRACT_SATURATE("subtractSaturate", Form.of("T(T,T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS2)),
    AVERAGE("average", Form.of("T(T,T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS2)),
    AVERAGE_ROUNDED("averageRounded", Form.of("T(T,T)", Form.INTEGERS, Feature.INTEGER_FUNCTIONS2)),
    MULTIPLY_32X16("multiply32x16", Form.of("T(T,T)", Form.WORDS, Feature.INTEGER_FUNCTIONS2));

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    IntegerFunction(String spelling, Form... forms) {
        this.spelling = spelling;
        this.forms = List.of(forms);
    }

    @Override
    public List<Form> forms() {
        return forms;
    }

    @Override
    public boolean folds() {
        return true;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
