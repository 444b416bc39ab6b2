package shale.frontend.glsl.builtin;

import java.util.List;
import shale.frontend.glsl.language.Feature;
import shale.frontend.glsl.type.Scalar;

/** The functions that view bits as another type, or pack floats into them. */
public enum PackingFunction implements TabledFunction {
    FLOAT_BITS_TO_INT("floatBitsToInt", Form.of("Ti(T)", Scalar.FLOAT, Feature.BIT_ENCODING)),
    FLOAT_BITS_TO_UINT("floatBitsToUint", Form.of("Tu(T)", Scalar.FLOAT, Feature.BIT_ENCODING)),
    INT_BITS_TO_FLOAT("intBitsToFloat", Form.of("T(Ti)", Scalar.FLOAT, Feature.BIT_ENCODING)),
    UINT_BITS_TO_FLOAT("uintBitsToFloat", Form.of("T(Tu)", Scalar.FLOAT, Feature.BIT_ENCODING)),
    DOUBLE_BITS_TO_INT_64("doubleBitsToInt64", Form.of("Ti(T)", Scalar.DOUBLE)),
    DOUBLE_BITS_TO_UINT_64("doubleBitsToUint64", Form.of("Tu(T)", Scalar.DOUBLE)),
    INT_64_BITS_TO_DOUBLE("int64BitsToDouble", Form.of("T(Ti)", Scalar.DOUBLE)),
    UINT_64_BITS_TO_DOUBLE("uint64BitsToDouble", Form.of("T(Tu)", Scalar.DOUBLE)),
    FLOAT_16_BITS_TO_INT_16("float16BitsToInt16", Form.of("Ti(T)", Scalar.HALF)),
    HALF_BITS_TO_INT_16("halfBitsToInt16", Form.of("Ti(T)", Scalar.HALF)),
    FLOAT_16_BITS_TO_UINT_16("float16BitsToUint16", Form.of("Tu(T)", Scalar.HALF)),
    HALF_BITS_TO_UINT_16("halfBitsToUint16", Form.of("Tu(T)", Scalar.HALF)),
    INT_16_BITS_TO_FLOAT_16("int16BitsToFloat16", Form.of("T(Ti)", Scalar.HALF)),
    INT_16_BITS_TO_HALF("int16BitsToHalf", Form.of("T(Ti)", Scalar.HALF)),
    UINT_16_BITS_TO_FLOAT_16("uint16BitsToFloat16", Form.of("T(Tu)", Scalar.HALF)),
    UINT_16_BITS_TO_HALF("uint16BitsToHalf", Form.of("T(Tu)", Scalar.HALF)),
    PACK_16("pack16", Form.of("int16_t(i8vec2)"), Form.of("uint16_t(u8vec2)")),
    PACK_32(
            "pack32",
            Form.of("int(i8vec4)"),
            Form.of("uint(u8vec4)"),
            Form.of("int(i16vec2)"),
            Form.of("uint(u16vec2)")),
    PACK_64(
            "pack64",
            Form.of("int64_t(i16vec4)"),
            Form.of("uint64_t(u16vec4)"),
            Form.of("int64_t(ivec2)", Feature.SIZED_TYPES),
            Form.of("uint64_t(uvec2)", Feature.SIZED_TYPES)),
    UNPACK_8(
            "unpack8",
            Form.of("i8vec2(int16_t)"),
            Form.of("u8vec2(uint16_t)"),
            Form.of("i8vec4(int)"),
            Form.of("u8vec4(uint)")),
    UNPACK_16(
            "unpack16",
            Form.of("i16vec2(int)"),
            Form.of("u16vec2(uint)"),
            Form.of("i16vec4(int64_t)"),
            Form.of("u16vec4(uint64_t)")),
    UNPACK_32(
            "unpack32",
            Form.of("ivec2(int64_t)", Feature.SIZED_TYPES),
            Form.of("uvec2(uint64_t)", Feature.SIZED_TYPES)),
    PACK_DOUBLE_2X32("packDouble2x32", Form.of("double(uvec2)")),
    UNPACK_DOUBLE_2X32("unpackDouble2x32", Form.of("uvec2(double)")),
    PACK_INT_2X32("packInt2x32", Form.of("int64_t(ivec2)")),
    UNPACK_INT_2X32("unpackInt2x32", Form.of("ivec2(int64_t)")),
    PACK_UINT_2X32("packUint2x32", Form.of("uint64_t(uvec2)")),
    UNPACK_UINT_2X32("unpackUint2x32", Form.of("uvec2(uint64_t)")),
    PACK_FLOAT_2X16("packFloat2x16", Form.of("uint(f16vec2)")),
    UNPACK_FLOAT_2X16("unpackFloat2x16", Form.of("f16vec2(uint)")),
    PACK_INT_2X16("packInt2x16", Form.of("int(i16vec2)")),
    UNPACK_INT_2X16("unpackInt2x16", Form.of("i16vec2(int)")),
    PACK_UINT_2X16("packUint2x16", Form.of("uint(u16vec2)")),
    UNPACK_UINT_2X16("unpackUint2x16", Form.of("u16vec2(uint)")),
    PACK_INT_4X16("packInt4x16", Form.of("int64_t(i16vec4)")),
    UNPACK_INT_4X16("unpackInt4x16", Form.of("i16vec4(int64_t)")),
    PACK_UINT_4X16("packUint4x16", Form.of("uint64_t(u16vec4)")),
    UNPACK_UINT_4X16("unpackUint4x16", Form.of("u16vec4(uint64_t)")),
    PACK_UNORM_2X16("packUnorm2x16", Form.of("uint(vec2)", Feature.PACK_UNORM_2X16)),
    UNPACK_UNORM_2X16("unpackUnorm2x16", Form.of("vec2(uint)", Feature.PACK_UNORM_2X16)),
    PACK_SNORM_2X16("packSnorm2x16", Form.of("uint(vec2)", Feature.PACK_2X16)),
    UNPACK_SNORM_2X16("unpackSnorm2x16", Form.of("vec2(uint)", Feature.PACK_2X16)),
    PACK_UNORM_4X8("packUnorm4x8", Form.of("uint(vec4)", Feature.PACK_4X8)),
    UNPACK_UNORM_4X8("unpackUnorm4x8", Form.of("vec4(uint)", Feature.PACK_4X8)),
    PACK_SNORM_4X8("packSnorm4x8", Form.of("uint(vec4)", Feature.PACK_4X8)),
    UNPACK_SNORM_4X8("unpackSnorm4x8", Form.of("vec4(uint)", Feature.PACK_4X8)),
    PACK_HALF_2X16("packHalf2x16", Form.of("uint(vec2)", Feature.PACK_2X16)),
    UNPACK_HALF_2X16("unpackHalf2x16", Form.of("vec2(uint)", Feature.PACK_2X16));

    private final String spelling;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Form> forms;

    PackingFunction(String spelling, Form... forms) {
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
