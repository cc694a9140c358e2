subroutine from_fortran(number) bind(c)
  use iso_c_binding
  integer(c_int) :: number
  number = number + 1
end subroutine
