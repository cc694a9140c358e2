subroutine mock_double(number)
  integer :: number
  number = 2 * number
end subroutine
